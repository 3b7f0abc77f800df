#pragma once

// Tells the mesh's cache which outline an item has. An address cannot: between two builds an
// outline may be changed, or destroyed and another put in its place.

#include <anima/shape/outline.hpp>

#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/prefetch.hpp"

namespace anima::detail {

/// Every bit of the result depends on every bit of both numbers.
[[nodiscard]] constexpr std::uint64_t hash_together(std::uint64_t hash, std::uint64_t word) {
  word = (word ^ word >> 32) * 0x9e37'79b9'7f4a'7c15;
  hash = (hash ^ word ^ word >> 29) * 0xd6e8'feb8'6659'fd93;
  return hash ^ hash >> 32;
}

/// Reads each outline once in a build, however many items share it.
class OutlineIdentities {
 public:
  /// Forgets every address.
  void begin_build(std::size_t item_count);

  /// These two start to fetch what `hash_of` will read: first the one, and a while later the other.
  void prefetch_slot(const Outline& outline) { prefetch(&slot_of(outline)); }
  void prefetch_edge(const Outline& outline) {
    if (slot_of(outline).outline != &outline) prefetch_arrays(outline);
  }

  /// A hash of its edge and its rule. Its low two bits are clear.
  [[nodiscard]] std::uint64_t hash_of(const Outline& outline) {
    return known(outline).bits & ~flags;
  }

  /// Whether it is a circle about its origin.
  [[nodiscard]] bool is_disc(const Outline& outline);

 private:
  static constexpr std::uint64_t disc_tested = 1;
  static constexpr std::uint64_t disc = 2;
  static constexpr std::uint64_t flags = disc_tested | disc;

  struct Known {
    const Outline* outline = nullptr;
    /// The hash and the flags.
    std::uint64_t bits = 0;
  };

  [[nodiscard]] static std::uint64_t hash(const Outline& outline);
  static void prefetch_arrays(const Outline& outline);

  /// Two outlines may share a slot, and are then read again.
  Known& slot_of(const Outline& outline) {
    const std::uint64_t address = reinterpret_cast<std::uintptr_t>(&outline);
    return slots_[(address * 0x9e37'79b9'7f4a'7c15) >> 40 & (slots_.size() - 1)];
  }

  Known& known(const Outline& outline) {
    Known& slot = slot_of(outline);
    if (slot.outline != &outline) slot = {&outline, hash(outline) & ~flags};
    return slot;
  }

  std::vector<Known> slots_;
};

}  // namespace anima::detail
