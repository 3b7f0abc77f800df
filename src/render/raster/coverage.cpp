#include "render/raster/coverage.hpp"

namespace anima::detail {
namespace {

int to_fixed(float x) { return static_cast<int>(x * full_coverage); }

}  // namespace

PixelBox Coverage::load(const Contours& contours, const PixelBox& within) {
  points_.resize(contours.points.size());
  Vec2 low{far_edge, far_edge};
  Vec2 high{};
  for (std::size_t i = 0; i < points_.size(); ++i) {
    const Vec2 placed = contours.matrix * contours.points[i];
    const Vec2 p{confine(placed.x, 0, far_edge), confine(placed.y, 0, far_edge)};
    points_[i] = p;
    low = {std::min(low.x, p.x), std::min(low.y, p.y)};
    high = {std::max(high.x, p.x), std::max(high.y, p.y)};
  }
  return {std::max(within.left, static_cast<int>(low.x)),
          std::max(within.top, static_cast<int>(low.y)),
          std::min(within.right, static_cast<int>(high.x) + 1),
          std::min(within.bottom, static_cast<int>(high.y) + 1)};
}

void Coverage::choose_sides(const Contours& contours, const PixelBox& column) {
  const Bounds box = column.bounds();
  sides_.resize(points_.size());
  std::size_t count = 0;
  for_each_side(contours.ends, [&](std::uint32_t from, std::uint32_t to) {
    const Vec2 a = points_[from];
    const Vec2 b = points_[to];
    const bool beside = std::max(a.x, b.x) < box.min.x || std::min(a.x, b.x) > box.max.x;
    if (!beside && std::min(a.y, b.y) < box.max.y + 1) sides_[count++] = {from, to};
  });
  sides_.resize(count);
}

void Coverage::accumulate() {
  const int columns = window_.right - window_.left;
  const int count = columns * (window_.bottom - window_.top);
  std::fill_n(cells_.begin(), count + columns, 0);
  for (const auto& [from, to] : sides_) add_side(points_[from], points_[to]);
  for (int i = columns; i < count; ++i) cells_[i] += cells_[i - columns];
}

void Coverage::add_side(Vec2 from, Vec2 to) {
  // Rounding may carry the very end of a side into the row above.
  if (std::min(from.y, to.y) >= static_cast<float>(window_.bottom + 1)) return;
  const int sign = from.x < to.x ? 1 : -1;
  if (sign < 0) std::swap(from, to);
  const int start = to_fixed(from.x);
  const int stop = to_fixed(to.x);
  const int first = std::max(start >> coverage_bits, window_.left);
  const int last = std::min(stop >> coverage_bits, window_.right - 1);
  if (start == stop || first > last) return;
  const float slope = (to.y - from.y) / static_cast<float>(stop - start);
  for (int x = first; x <= last; ++x) {
    const int enters = std::max(start, x * full_coverage);
    const int leaves = std::min(stop, (x + 1) * full_coverage);
    const float y0 = from.y + static_cast<float>(enters - start) * slope;
    const float y1 = from.y + static_cast<float>(leaves - start) * slope;
    add_in_column(x, sign * (leaves - enters), std::min(y0, y1), std::max(y0, y1));
  }
}

/// Adds the part of a side that lies in column `x`, row by row.
void Coverage::add_in_column(int x, int width, float top, float bottom) {
  const auto width_above = [&](float y) {
    if (y <= top) return 0;
    if (y >= bottom) return width;
    return static_cast<int>(static_cast<float>(width) * (y - top) / (bottom - top));
  };
  const int columns = window_.right - window_.left;
  std::uint32_t* column = cells_.data() + (x - window_.left);
  const float half = width < 0 ? -0.5F : 0.5F;
  int done = width_above(static_cast<float>(window_.top));
  *column += static_cast<std::uint32_t>(done);
  const int first = std::max(static_cast<int>(top), window_.top);
  for (int y = first; y < window_.bottom && done != width; ++y) {
    const auto row = static_cast<float>(y);
    const int piece = width_above(row + 1) - done;
    const float depth = (std::max(top - row, 0.F) + std::min(bottom - row, 1.F)) / 2;
    const auto missed = static_cast<int>(static_cast<float>(piece) * depth + half);
    std::uint32_t* cell = column + (y - window_.top) * columns;
    cell[0] += static_cast<std::uint32_t>(piece - missed);
    cell[columns] += static_cast<std::uint32_t>(missed);
    done += piece;
  }
}

}  // namespace anima::detail
