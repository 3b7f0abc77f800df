#pragma once

// Part of a DrawList: the memory of outlines that are made for one frame. Not public API.

#include <anima/shape/outline.hpp>

#include <cstddef>
#include <vector>

namespace anima::detail {

/// Holds copies of outlines, each at one address until `clear`, also when the arena is moved. It
/// allocates only when a frame's outlines need more room than those of any frame before.
class OutlineArena {
 public:
  OutlineArena() = default;
  OutlineArena(const OutlineArena&) = delete;
  OutlineArena(OutlineArena&&) noexcept = default;
  OutlineArena& operator=(const OutlineArena&) = delete;
  OutlineArena& operator=(OutlineArena&&) noexcept = default;
  ~OutlineArena() = default;

  void clear();

  /// Copies `data` and its arrays.
  [[nodiscard]] const Outline* add(const OutlineData& data);

  /// Replaces this arena's outlines with copies of another's.
  void copy(const OutlineArena& other);
  /// After `copy(other)`: the copy of `outline` if `other` holds it, and otherwise `outline`.
  [[nodiscard]] const Outline* copy_of(const Outline* outline, const OutlineArena& other) const;

 private:
  /// Outlines lie end to end at offsets that run on from block to block. A later block leaves the
  /// offsets before `begin` unused, so that it alone can hold the same outlines in the next frame.
  struct Block {
    std::vector<std::byte> bytes;
    std::size_t begin = 0;
    std::size_t end = 0;
  };

  [[nodiscard]] std::size_t size() const { return blocks_.empty() ? 0 : blocks_.back().end; }
  [[nodiscard]] const Outline* at(std::size_t offset) const;
  [[nodiscard]] std::byte* allocate(std::size_t bytes);

  std::vector<Block> blocks_;
};

}  // namespace anima::detail
