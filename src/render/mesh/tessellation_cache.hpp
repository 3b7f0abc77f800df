#pragma once

// Keeps tessellations from one build of a mesh to the next, in one block of memory.

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "render/mesh/detail_level.hpp"
#include "render/mesh/tessellation.hpp"

namespace anima::detail {

/// All that a tessellation depends on.
struct TessellationKey {
  /// From `OutlineIdentities`; 0 for a glow.
  std::uint64_t outline = 0;
  DetailLevel level{};
  float feather = 0;
  /// Of a radial gradient, rounded up to a power of two.
  float steepness = 0;
  /// A glow's sides.
  std::uint8_t sides = 0;
  std::uint8_t coarseness = 0;
  DetailLevel::Steps steps = DetailLevel::Steps::coarse;
  /// The gradient's kind and its number of stops.
  std::uint8_t gradient = 0;
};

/// It grows to a few times what the largest build has used, up to a limit, and makes room by
/// dropping what has gone unused for longest. So outlines that change in every frame cost no memory
/// in the end, and a build that needs no more than an earlier one allocates nothing.
class TessellationCache {
 public:
  struct Entry {
    TessellationKey key;
    /// The inverse of the level's matrix.
    Affine to_outline;
    std::uint32_t vertex_count = 0;
    std::uint32_t index_count = 0;
    /// Of the entry and the arrays that follow it.
    std::uint32_t bytes = 0;
    /// The number of the last build that used it.
    std::uint32_t used = 0;
    bool adjustable_fringe = true;

    [[nodiscard]] Tessellation tessellation() const {
      const auto* const blocks = reinterpret_cast<const VertexBlock*>(this + 1);
      return {blocks, reinterpret_cast<const std::uint32_t*>(blocks + blocks_for(vertex_count)),
              vertex_count, index_count, adjustable_fringe};
    }
  };

  void begin_build();
  void end_build();

  /// Where an entry probably is, found without reading it. It is good until the next build.
  struct Hint {
    std::uint32_t offset = 0;
    /// 0 if there is no entry.
    std::uint32_t lines = 0;
    bool adjustable_fringe = true;
  };
  [[nodiscard]] Hint hint(const TessellationKey& key) const;
  /// These two start to fetch from memory what `hint` will read, and the entry itself.
  void prefetch_slot(const TessellationKey& key) const;
  void prefetch(const Hint& hint) const;

  /// Both give null if there is none, or no room. An entry is valid until the next `add`.
  [[nodiscard]] const Entry* find(const TessellationKey& key);
  const Entry* add(const TessellationKey& key, const Tessellation& tessellation);

  /// Whether an `add` of this build has failed.
  [[nodiscard]] bool full() const { return full_; }

 private:
  /// A place in a hash table that is probed linearly.
  struct Slot {
    std::uint32_t offset = 0;
    /// Bits of the key's hash.
    std::uint16_t tag = 0;
    /// The entry's size in lines of the processor's cache, up to a limit; 0 in an empty slot.
    std::uint8_t lines = 0;
    bool adjustable_fringe = true;
  };

  [[nodiscard]] Entry& at(std::size_t offset) const;
  void link(std::size_t offset);
  void grow(std::size_t wanted);
  void evict();
  void relink();

  // An array, because a vector would touch every page of it at once.
  std::unique_ptr<std::byte[]> pool_;  // NOLINT(*-avoid-c-arrays)
  std::size_t capacity_ = 0;
  std::size_t size_ = 0;
  /// Under half full. It has the capacity for a full pool, but uses only what the entries need.
  std::vector<Slot> slots_;
  std::size_t entry_count_ = 0;
  std::uint32_t build_ = 0;
  /// The bytes of the entries that this build has used, and the most that any has.
  std::size_t in_use_ = 0;
  std::size_t peak_ = 0;
  bool full_ = false;
};

}  // namespace anima::detail
