#include "render/mesh/ear_clipper.hpp"

#include <algorithm>
#include <limits>

#include "core/spans.hpp"
#include "render/geometry/polygons.hpp"

namespace anima::detail {
namespace {

/// The time grows with the square of the points.
constexpr std::size_t max_corners = 160;
constexpr float no_ear = std::numeric_limits<float>::infinity();
/// An ear lower than this, in pixels, could turn over when the fringe is adjusted, and waits.
constexpr float sliver_height = 0.1F;
constexpr float sliver_cost = 1e6F;

}  // namespace

float EarClipper::turn_at(std::size_t i) const {
  return cross(left_[i].at - left_[before(i)].at, left_[after(i)].at - left_[i].at);
}

float EarClipper::cost_of(std::size_t i, float width_weight) const {
  if (!left_[i].convex) return no_ear;
  const Vec2 a = left_[before(i)].at;
  const Vec2 b = left_[i].at;
  const Vec2 c = left_[after(i)].at;
  // If any corner lies in the ear, one that is not convex does.
  for (const Corner& other : left_) {
    const Vec2 p = other.at;
    if (other.convex || p == a || p == c) continue;
    if (cross(a - c, p - c) >= 0 && cross(b - a, p - a) >= 0 && cross(c - b, p - b) >= 0) {
      return no_ear;
    }
  }
  const Vec2 diagonal = c - a;
  const float turn = turn_at(i);
  const bool sliver = turn * turn < sliver_height * sliver_height * dot(diagonal, diagonal);
  const Vec2 weighed{diagonal.x * width_weight, diagonal.y};
  return dot(weighed, weighed) + (sliver ? sliver_cost : 0);
}

// Triangles that are all clockwise cannot overlap unless the contour winds twice around a point, so
// success needs no other proof that the contour is simple.
bool EarClipper::cut(std::span<const Vec2> contour, float width_weight,
                     std::vector<Triangle>& triangles) {
  if (contour.size() > max_corners) return false;
  triangles.clear();
  left_.clear();
  for (std::uint32_t i = 0; i < contour.size(); ++i) left_.push_back({contour[i], i});
  for (std::size_t i = 0; i < left_.size(); ++i) left_[i].convex = turn_at(i) > 0;
  for (std::size_t i = 0; i < left_.size(); ++i) left_[i].cost = cost_of(i, width_weight);
  while (left_.size() > 2) {
    const auto best = spans::min_element(left_, {}, &Corner::cost);
    if (best->cost == no_ear) return false;
    const auto ear = static_cast<std::size_t>(best - left_.begin());
    triangles.push_back({left_[before(ear)].point, best->point, left_[after(ear)].point});
    left_.erase(best);
    const std::array neighbours{before(ear), ear % left_.size()};
    for (const std::size_t i : neighbours) left_[i].convex = turn_at(i) > 0;
    for (const std::size_t i : neighbours) left_[i].cost = cost_of(i, width_weight);
  }
  return true;
}

}  // namespace anima::detail
