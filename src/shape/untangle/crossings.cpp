#include "shape/untangle/crossings.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include "core/tuning.hpp"
#include "shape/polygons.hpp"

namespace anima::detail {
namespace {

constexpr std::size_t leaf_sides = 8;
/// Sides that meet within this share of either's end only touch. It is far above the rounding of
/// doubles, so a crossing near a corner is never counted twice or missed.
constexpr double end_share = 1e-9;

constexpr float huge = std::numeric_limits<float>::max();
constexpr Bounds nowhere{{huge, huge}, {-huge, -huge}};

Bounds box_of(const Crossings::Side& side) {
  return joined({side.from, side.from}, {side.to, side.to});
}

bool overlap(const Bounds& a, const Bounds& b) {
  return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y;
}

}  // namespace

bool Crossings::find(std::span<const Vec2> points, std::span<const std::uint32_t> ends,
                     const Limits& limits) {
  limits_ = limits;
  work_ = 0;
  any_touch_ = false;
  crossings_.clear();
  if (!collect_sides(points, ends)) return false;
  build_boxes();
  search(1, 1);
  return !over_limits();
}

bool Crossings::collect_sides(std::span<const Vec2> points, std::span<const std::uint32_t> ends) {
  sides_.clear();
  sides_.reserve(points.size());
  std::uint32_t begin = 0;
  std::uint32_t count = 0;
  for (const std::uint32_t end : ends) {
    const std::uint32_t first = count;
    for (std::uint32_t i = begin; i < end; ++i) {
      const Vec2 to = points[i + 1 < end ? i + 1 : begin];
      if (to * 0 != Vec2{}) return false;
      if (points[i] != to) sides_.push_back({points[i], to, ++count});
    }
    if (count > first) sides_.back().next = first;
    begin = end;
  }
  return true;
}

void Crossings::build_boxes() {
  const std::size_t leaves = std::bit_ceil((sides_.size() + leaf_sides - 1) / leaf_sides);
  boxes_.assign(2 * leaves, nowhere);
  for (std::size_t i = 0; i < sides_.size(); ++i) {
    Bounds& box = boxes_[leaves + i / leaf_sides];
    box = joined(box, box_of(sides_[i]));
  }
  for (std::size_t node = leaves - 1; node > 0; --node) {
    boxes_[node] = joined(boxes_[2 * node], boxes_[2 * node + 1]);
  }
}

std::array<std::uint32_t, 2> Crossings::sides_in(std::size_t leaf) const {
  const std::size_t first = (leaf - boxes_.size() / 2) * leaf_sides;
  return {static_cast<std::uint32_t>(first),
          static_cast<std::uint32_t>(std::min(first + leaf_sides, sides_.size()))};
}

/// Tests the sides under one node against those under another that is as deep and not before it.
void Crossings::search(std::size_t a, std::size_t b) {
  ++work_;
  if (!overlap(boxes_[a], boxes_[b]) || over_limits()) return;
  if (2 * a >= boxes_.size()) {
    search_leaves(a, b);
    return;
  }
  search(2 * a, 2 * b);
  search(2 * a, 2 * b + 1);
  if (a != b) search(2 * a + 1, 2 * b);
  search(2 * a + 1, 2 * b + 1);
}

/// Whether those sides are one stretch of a contour that keeps going one way, and so cannot meet.
inline bool Crossings::run_one_way(std::uint32_t first, std::uint32_t end) const {
  const Vec2 way = sides_[end - 1].to - sides_[first].from;
  for (std::uint32_t i = first; i < end; ++i) {
    const Vec2 step = sides_[i].to - sides_[i].from;
    // The margin is far above what rounding can do to the sum.
    const Vec2 terms{step.x * way.x, step.y * way.y};
    const bool onward = terms.x + terms.y > 1e-3F * std::abs(terms.x);
    if (!onward || (sides_[i].next != i + 1 && i + 1 != end)) return false;
  }
  return true;
}

void Crossings::search_leaves(std::size_t a, std::size_t b) {
  const auto [first, end] = sides_in(a);
  const auto [other_first, other_end] = sides_in(b);
  if (tuned_for_crowds && b - a <= 1 && run_one_way(first, other_end)) return;
  for (std::uint32_t i = first; i < end; ++i) {
    if (!overlap(box_of(sides_[i]), boxes_[b])) continue;
    work_ += leaf_sides;
    for (std::uint32_t k = std::max(other_first, i + 1); k < other_end; ++k) test(i, k);
  }
}

inline void Crossings::test(std::uint32_t a, std::uint32_t b) {
  const Side& one = sides_[a];
  const Side& other = sides_[b];
  if (one.next == b || other.next == a) return;
  // The lines meet `along / whole` of the way along one side, and `across / whole` along the other.
  const double along = other.turn(one.from);
  const double whole = along - other.turn(one.to);
  const double across = -one.turn(other.from);
  const double inward = std::min(along * (whole - along), across * (whole - across));
  const double margin = end_share * whole * whole;
  if (inward < -margin || !overlap(box_of(one), box_of(other))) return;
  if (inward <= margin) {
    any_touch_ = true;
    return;
  }
  const double share = along / whole;
  const auto at = [&](float from, float to) {
    return static_cast<float>(from + (double{to} - from) * share);
  };
  crossings_.push_back({.sides = {a, b},
                        .shares = {static_cast<float>(share), static_cast<float>(across / whole)},
                        .at = {at(one.from.x, one.to.x), at(one.from.y, one.to.y)},
                        .step = whole < 0 ? 1 : -1});
}

/// Counts the sides under `node` that a ray from the point to the right passes through.
int Crossings::winding_in(std::size_t node, Vec2 point, std::uint32_t first, std::uint32_t last) {
  ++work_;
  if (!overlap(boxes_[node], {point, {huge, point.y}})) return 0;
  if (2 * node < boxes_.size()) {
    return winding_in(2 * node, point, first, last) + winding_in(2 * node + 1, point, first, last);
  }
  int sum = 0;
  const auto [begin, end] = sides_in(node);
  for (std::uint32_t i = begin; i < end; ++i) {
    const Side& side = sides_[i];
    const bool falls = side.from.y <= point.y;
    if ((i >= first && i <= last) || falls == (side.to.y <= point.y)) continue;
    if (falls == (side.turn(point) > 0)) sum += falls ? 1 : -1;
  }
  return sum;
}

}  // namespace anima::detail
