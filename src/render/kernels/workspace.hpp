#pragma once

// The memory of the Highway fill kernel, and its work that is not done in vectors.

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "render/raster/coverage.hpp"

namespace anima::detail {

/// The sides of polygons, in pixels, as an array for each coordinate. Each x is a whole
/// number of the steps that `full_coverage` cuts a pixel into.
class Sides {
 public:
  /// No side may reach further than this along either axis when it is walked.
  static constexpr float max_reach = 120;
  /// Each array has this much room before its first side and after its last.
  static constexpr std::size_t margin = 8;

  /// Makes room for that many sides, and keeps those that there are.
  void resize(std::size_t count) {
    if (count + 2 * margin > from_x_.size()) grow(count + 2 * margin);
    size_ = count;
  }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] float* from_x() { return from_x_.data() + margin; }
  [[nodiscard]] float* from_y() { return from_y_.data() + margin; }
  [[nodiscard]] float* to_x() { return to_x_.data() + margin; }
  [[nodiscard]] float* to_y() { return to_y_.data() + margin; }

  /// Replaces these sides with those of `all` from `first` on, cut so that none reaches too far. It
  /// stops when it has made very many, and returns the first side that it left.
  [[nodiscard]] std::size_t shorten(Sides& all, std::size_t first);
  /// Replaces these sides with fewer than `all` that cover the rows from `top` up to `bottom` just
  /// as they do.
  void select(Sides& all, int top, int bottom);

 private:
  void grow(std::size_t room);
  void add(Vec2 from, Vec2 to);
  void append(Sides& all, std::size_t first, std::size_t end);
  void add_in_parts(Vec2 from, Vec2 to);

  std::vector<float> from_x_;
  std::vector<float> from_y_;
  std::vector<float> to_x_;
  std::vector<float> to_y_;
  std::size_t size_ = 0;
};

/// Zeros that start on a cache line. Whoever writes to them puts the zeros back.
template <class T>
class Zeros {
 public:
  [[nodiscard]] T* at_least(std::size_t count) {
    constexpr std::size_t line = 64;
    if (values_.size() < count + line) values_.resize(count + line);
    const auto address = reinterpret_cast<std::uintptr_t>(values_.data());
    const std::size_t skipped = (0 - address) % line / sizeof(T);
    return &values_[skipped];
  }

 private:
  std::vector<T> values_;
};

struct Workspace {
  Sides sides;
  Sides short_sides;
  Sides slab_sides;
  Sides sorted_sides;
  /// For each side, its bucket in the sort by length.
  std::vector<std::int32_t> buckets;
  Zeros<std::uint32_t> cells;
  Zeros<std::uint64_t> wide_cells;
  /// A byte for each tile of cells: 1 if a piece fell in it.
  Zeros<std::uint8_t> touched;
  /// For each column, the running sum of its cells.
  std::vector<std::uint32_t> sums;
  /// For each group of strips, which of them are covered fully and which in part.
  std::vector<std::array<std::uint64_t, 2>> cover;
};

}  // namespace anima::detail
