#pragma once

// How much of each pixel a polygon covers, by signed area. Each side is cut where it crosses the
// pixel grid. A piece adds its width to every pixel below it in its column, and to its own pixel
// the share of that width which lies under it. Cells hold only the change from the pixel above,
// so a running sum down each column gives the coverage. The sums are whole numbers, and so come
// out the same however a surface is divided.

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <vector>

#include "render/geometry/placer.hpp"

namespace anima::detail {

/// A pixel's width, and its full coverage, as a whole number.
inline constexpr int coverage_bits = 14;
inline constexpr int full_coverage = 1 << coverage_bits;

/// A box of whole pixels, without its right and bottom edges.
struct PixelBox {
  int left = 0;
  int top = 0;
  int right = 0;
  int bottom = 0;

  [[nodiscard]] Bounds bounds() const {
    return {{static_cast<float>(left), static_cast<float>(top)},
            {static_cast<float>(right), static_cast<float>(bottom)}};
  }
};

/// The plain kernel's coverage. It works through a shape in small windows, so needs little memory.
class Coverage {
 public:
  /// Calls `put(x, y, coverage)` for each pixel of `within` that is covered at all; full is 1.
  template <class Put>
  void scan(const Contours& contours, const PixelBox& within, Put put) {
    const PixelBox box = load(contours, within);
    if (box.bottom <= box.top) return;
    const int rows = std::min(box.bottom - box.top, max_rows);
    const int columns = cell_count / (rows + 1);
    for (int left = box.left; left < box.right; left += columns) {
      const int right = std::min(left + columns, box.right);
      choose_sides(contours, {left, box.top, right, box.bottom});
      for (int top = box.top; top < box.bottom; top += rows) {
        window_ = {left, top, right, std::min(top + rows, box.bottom)};
        accumulate();
        sweep(contours.rule, put);
      }
    }
  }

 private:
  /// A window is 3 KB, which a microcontroller can spare.
  static constexpr int cell_count = 768;
  static constexpr int max_rows = 31;

  template <class Put>
  void sweep(FillRule rule, Put put) const {
    const std::uint32_t* cell = cells_.data();
    for (int y = window_.top; y < window_.bottom; ++y) {
      for (int x = window_.left; x < window_.right; ++x, ++cell) {
        if (*cell == 0) continue;
        std::uint32_t covered = std::min(*cell, 0 - *cell);
        if (rule == FillRule::evenodd) {
          covered %= 2 * full_coverage;
          covered = std::min(covered, 2 * full_coverage - covered);
        }
        put(x, y, std::min(static_cast<float>(covered) / full_coverage, 1.F));
      }
    }
  }

  /// Takes the points to pixels, and returns the part of `within` that they span.
  PixelBox load(const Contours& contours, const PixelBox& within);
  /// Notes the sides that pass through a column of windows, or above it.
  void choose_sides(const Contours& contours, const PixelBox& column);
  /// Leaves each pixel's signed coverage in the window's cells.
  void accumulate();
  void add_side(Vec2 from, Vec2 to);
  void add_in_column(int x, int width, float top, float bottom);

  std::vector<Vec2> points_;
  /// Each is the indices of its two points.
  std::vector<std::array<std::uint32_t, 2>> sides_;
  PixelBox window_;
  /// Unsigned, so that any winding may wrap. One spare row lies below the window.
  std::array<std::uint32_t, cell_count> cells_{};
};

}  // namespace anima::detail
