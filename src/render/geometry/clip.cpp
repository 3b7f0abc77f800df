#include "render/geometry/clip.hpp"

#include <algorithm>
#include <array>
#include <cstddef>

#include "core/tuning.hpp"
#include "shape/cubic.hpp"

namespace anima::detail {
namespace {

/// Doubles hold any product of two floats, and keep a far-off side's course across the box.
using Point = std::array<double, 2>;

Point transform(const Affine& m, Vec2 p) {
  const double x = p.x;
  const double y = p.y;
  return {m.a * x + m.c * y + m.e, m.b * x + m.d * y + m.f};
}

class Clipper {
 public:
  Clipper(const Bounds& box, Polygons& out)
      : lines_{box.min.x, box.min.y, box.max.x, box.max.y}, out_(out) {}

  void add_contour(std::span<const Vec2> points, Affine matrix) {
    begin_ = out_.points.size();
    Point from = transform(matrix, points.back());
    unsigned from_beyond = beyond(from);
    for (const Vec2 point : points) {
      const Point to = transform(matrix, point);
      if (tuned_for_crowds && from_beyond == 0 && holds(to)) {
        add_inside({static_cast<float>(to[0]), static_cast<float>(to[1])});
        from = to;
        continue;
      }
      const unsigned to_beyond = beyond(to);
      if (from_beyond != to_beyond) add_crossings(from, to, from_beyond ^ to_beyond);
      // A run of points beyond the same lines is pressed flat, and its crossings stand for it.
      if (to_beyond == 0) add(to);
      from = to;
      from_beyond = to_beyond;
    }
    out_.close();
  }

 private:
  [[nodiscard]] bool holds(const Point& p) const {
    return p[0] >= lines_[0] && p[1] >= lines_[1] && p[0] <= lines_[2] && p[1] <= lines_[3];
  }

  /// One bit for each of the box's four lines that `p` lies beyond.
  [[nodiscard]] unsigned beyond(const Point& p) const {
    return (p[0] < lines_[0] ? 1U : 0U) | (p[1] < lines_[1] ? 2U : 0U) |
           (p[0] > lines_[2] ? 4U : 0U) | (p[1] > lines_[3] ? 8U : 0U);
  }

  /// Adds the places where a side crosses the given lines, in the order that it meets them.
  void add_crossings(Point from, const Point& to, unsigned lines) {
    if (lines == 0) return;
    const std::size_t line = (lines & 1) != 0 ? 0 : (lines & 2) != 0 ? 1 : (lines & 4) != 0 ? 2 : 3;
    const std::size_t axis = line % 2;
    const double share = (lines_[line] - from[axis]) / (to[axis] - from[axis]);
    Point crossing{};
    crossing[axis] = lines_[line];
    crossing[1 - axis] = from[1 - axis] + share * (to[1 - axis] - from[1 - axis]);
    const unsigned others = lines & (lines - 1);
    const unsigned before = others & (beyond(from) ^ beyond(crossing));
    add_crossings(from, crossing, before);
    add(crossing);
    add_crossings(crossing, to, others & ~before);
  }

  void add(const Point& p) {
    const auto pressed = [&](std::size_t axis) {
      return static_cast<float>(std::min(lines_[axis + 2], std::max(lines_[axis], p[axis])));
    };
    add_inside({pressed(0), pressed(1)});
  }

  void add_inside(Vec2 point) {
    if (out_.points.size() == begin_ || out_.points.back() != point) out_.points.push_back(point);
  }

  std::array<double, 4> lines_;
  Polygons& out_;
  std::size_t begin_ = 0;
};

}  // namespace

void clip(std::span<const Vec2> points, std::span<const std::uint32_t> ends, const Affine& matrix,
          const Bounds& box, Polygons& out) {
  out.clear();
  Clipper clipper(box, out);
  for_each_contour(points, ends, [&](std::span<const Vec2> contour) {
    if (!contour.empty()) clipper.add_contour(contour, matrix);
  });
}

}  // namespace anima::detail
