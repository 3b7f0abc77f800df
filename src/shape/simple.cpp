#include "shape/simple.hpp"

#include <algorithm>
#include <cstddef>
#include <vector>

#include "core/sort.hpp"

namespace anima::detail {
namespace {

/// The most pairs of sides, or of a side and a contour, that are looked at.
constexpr std::size_t max_work = 4'000'000;

struct Side {
  Vec2 from;
  Vec2 to;
  /// Sides are numbered along their contours.
  std::size_t number = 0;
  std::size_t next = 0;

  [[nodiscard]] float top() const { return std::min(from.y, to.y); }
  [[nodiscard]] float bottom() const { return std::max(from.y, to.y); }
  [[nodiscard]] float left() const { return std::min(from.x, to.x); }
  [[nodiscard]] float right() const { return std::max(from.x, to.x); }

  /// Positive when `p` lies clockwise of this side, and zero on its line.
  [[nodiscard]] double turn(Vec2 p) const {
    return (double{to.x} - from.x) * (double{p.y} - from.y) -
           (double{to.y} - from.y) * (double{p.x} - from.x);
  }
};

/// The sides that have a length, or none if a point is not finite.
std::vector<Side> sides_of(std::span<const Vec2> points, std::span<const std::uint32_t> ends) {
  std::vector<Side> sides;
  sides.reserve(points.size());
  std::uint32_t begin = 0;
  for (const std::uint32_t end : ends) {
    const std::size_t first = sides.size();
    for (std::uint32_t i = begin; i < end; ++i) {
      const Vec2 to = points[i + 1 < end ? i + 1 : begin];
      if (to * 0 != Vec2{}) return {};
      if (points[i] != to) sides.push_back({points[i], to, sides.size(), sides.size() + 1});
    }
    if (sides.size() > first) sides.back().next = first;
    begin = end;
  }
  return sides;
}

int winding_step(const Side& side, Vec2 p) {
  if ((side.from.y <= p.y) == (side.to.y <= p.y)) return 0;
  if (side.from.y < side.to.y) return side.turn(p) > 0 ? 1 : 0;
  return side.turn(p) < 0 ? -1 : 0;
}

/// For contours that do not meet: whether the outermost all turn one way, and each one inside
/// another turns against it.
bool nest_alternately(std::span<const Side> sides) {
  int sign = 0;
  std::size_t work = 0;
  for (std::size_t first = 0, last = 0; first < sides.size(); first = ++last) {
    const Vec2 start = sides[first].from;
    double area = 0;
    for (; sides[last].next != first; ++last) area += sides[last].turn(start);
    int outside = 0;
    for (const Side& side : sides) {
      if (side.number < first || side.number > last) outside += winding_step(side, start);
    }
    // One of the two is zero, and the other is the sign that all contours must share.
    const int both = outside + outside + (area > 0 ? 1 : -1);
    if (sign == 0) sign = both > 0 ? 1 : -1;
    work += sides.size();
    if (both != sign || work > max_work) return false;
  }
  return true;
}

bool meet(const Side& a, const Side& b) {
  if (a.next == b.number || b.next == a.number) return false;
  if (a.right() < b.left() || b.right() < a.left()) return false;
  return a.turn(b.from) * a.turn(b.to) <= 0 && b.turn(a.from) * b.turn(a.to) <= 0;
}

}  // namespace

bool is_simple(std::span<const Vec2> points, std::span<const std::uint32_t> ends) {
  std::vector<Side> sides = sides_of(points, ends);
  if (sides.empty() || !nest_alternately(sides)) return false;
  sort_items(std::span{sides}, [](const Side& a, const Side& b) { return a.top() < b.top(); });
  std::size_t work = 0;
  for (auto a = sides.begin(); a != sides.end(); ++a) {
    for (auto b = a + 1; b != sides.end() && b->top() <= a->bottom(); ++b) {
      if (++work > max_work || meet(*a, *b)) return false;
    }
  }
  return true;
}

}  // namespace anima::detail
