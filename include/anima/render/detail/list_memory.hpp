#pragma once

// Parts of a DrawList: the memory of what is made for one frame. Not public API.

#include <anima/render/draw_style.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace anima::detail {

/// Hands out bytes that stay at one address until `clear`, also when the arena is moved. It
/// allocates only when a frame needs more room than any frame before. Nothing in it is destroyed.
class FrameArena {
 public:
  FrameArena() = default;
  FrameArena(const FrameArena&) = delete;
  FrameArena(FrameArena&&) noexcept = default;
  FrameArena& operator=(const FrameArena&) = delete;
  FrameArena& operator=(FrameArena&&) noexcept = default;
  ~FrameArena() = default;

  void clear();

  /// Aligned for a pointer.
  [[nodiscard]] std::byte* allocate(std::size_t bytes);

  /// Replaces this arena's bytes with another's.
  void copy(const FrameArena& other);
  /// After `copy(other)`: where the copy of an address of `other` lies, or null if it is not one.
  [[nodiscard]] std::byte* copy_of(const void* address, const FrameArena& other);

 private:
  /// Bytes lie end to end at offsets that run on from block to block. A later block leaves the
  /// offsets before `begin` unused, so that it alone can hold the same bytes in the next frame.
  struct Block {
    std::vector<std::byte> bytes;
    std::size_t begin = 0;
    std::size_t end = 0;
  };

  [[nodiscard]] std::size_t size() const { return blocks_.empty() ? 0 : blocks_.back().end; }

  std::vector<Block> blocks_;
};

#ifdef ANIMA_WITHOUT_MASKS
struct StepLog {
  static void clear() {}
  [[nodiscard]] static std::span<const DrawStep> all() { return {}; }
};
#else
/// A list's steps, and the masks and groups that are still open.
struct StepLog {
  struct Open {
    enum class Kind : std::uint8_t { pushed, too_deep, mask_shapes };

    Kind kind = Kind::pushed;
    /// How many steps and items the list had before it.
    std::uint32_t step = 0;
    std::uint32_t item = 0;
    /// The opacity of all open groups together.
    float fade = 1;
  };

  void clear() {
    steps.clear();
    open.clear();
    settled = 0;
  }
  [[nodiscard]] std::span<const DrawStep> all() const { return steps; }

  std::vector<DrawStep> steps;
  std::vector<Open> open;
  /// So many items have their groups' opacity multiplied in.
  std::uint32_t settled = 0;
};
#endif

}  // namespace anima::detail
