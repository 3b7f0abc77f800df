// An item becomes a core at full coverage, and around it a fringe that fades to nothing. The core
// is a fan if one point sees all of its edge, is cut into ears if it is one simple contour, and is
// otherwise swept into trapezoids.

#include "render/mesh/tessellator.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "core/maths.hpp"
#include "core/spans.hpp"
#include "core/tuning.hpp"

namespace anima::detail {
namespace {

/// How far a chord may lie from the edge: in pixels, and as a share of the shape's mean thickness.
/// `Feather` then moves the chord to halve that. At 24 pixels a unit the built-in figures average
/// about 670 vertices with these, and at 80 pixels across they are about 1.2 levels of 255 from the
/// rasteriser.
constexpr float max_edge_error = 0.18F;
constexpr float max_thickness_error = 0.15F;
/// How far a colour may be off between the corners of a radial gradient's triangles.
constexpr float max_color_error = 1.5F / 255;
/// Of a diagonal's width against its height, so that few diagonals cross a linear gradient's stops.
constexpr float level_diagonals = 0.25F;
/// The most by which a level of detail adjusts the fringe, as a share of its width.
constexpr float most_adjustment = 0.3F;
/// Twice the area, in pixels, of a triangle that may turn over unseen.
constexpr float unseen_fold = 0.05F;

}  // namespace

float steepness_of(const Paint& paint) {
  float most = 0;
  for (int i = 0; i < paint.last; ++i) {
    most = std::max(most, seen_change(paint.stops[i], paint.stops[i + 1]));
  }
  return most;
}

// A polygon of n sides with a circle's area strays from it by at most π² / 3n² of the radius.
int glow_sides(const Paint& paint, float radius, const MeshQuality& quality) {
  constexpr float pi = std::numbers::pi_v<float>;
  const float by_color = steepness_of(paint) * static_cast<float>(paint.last) / max_color_error;
  const float by_size = radius / (max_edge_error * quality.pixel());
  const float sides = pi * std::sqrt(std::min(by_color, by_size) / (3 * quality.slack()));
  return std::max(static_cast<int>(sides) / 4 * 4 + 4, 8);
}

Tessellation Tessellator::cut_glow(const Paint& paint, int sides) {
  const auto count = static_cast<std::uint32_t>(sides);
  const float step = 360 / static_cast<float>(sides);
  const float equal_area =
      std::sqrt(step / static_cast<float>(degrees_a_radian) / heading_of(step).y);
  triangles_.begin(paint, 1, 0);
  const std::uint32_t hub = triangles_.add({.coverage = 1});
  for (int ring = 1; ring <= paint.last; ++ring) {
    const auto stop = static_cast<float>(ring);
    const float radius = equal_area * stop / static_cast<float>(paint.last);
    for (std::uint32_t i = 0; i < count; ++i) {
      const std::uint32_t from =
          triangles_.add({heading_of(step * static_cast<float>(i)) * radius, {}, 1, stop});
      const std::uint32_t to = i + 1 < count ? from + 1 : from - i;
      triangles_.add_whole({ring == 1 ? hub : from - count, from, to});
      if (ring > 1) triangles_.add_whole({from - count, to, to - count});
    }
  }
  return triangles_.finish();
}

Tessellation Tessellator::cut(const Contours& contours, const Paint& paint, Vec2 origin,
                              float steepness, const MeshQuality& quality) {
  const float pixel = quality.pixel() * quality.slack();
  feather_.build(contours, quality.feather, max_edge_error * pixel,
                 max_thickness_error * quality.slack() * quality.slack());
  const Polygons& core = feather_.inner();
  if (core.points.empty() || feather_.coverage() == 0) return {};

  const float color_error = max_color_error * quality.slack();
  triangles_.begin(paint, pixel, color_error / std::max(steepness, color_error));
  first_outer_ = quality.feather > 0 ? static_cast<std::uint32_t>(core.points.size()) : 0;
  const bool planned = plan_core(paint, origin);
  add_rims();
  if (planned) {
    for (const auto& [a, b, c] : plan_) triangles_.add_triangle(a, b, c);
    for_each_side(core.ends,
                  [&](std::uint32_t from, std::uint32_t to) { add_fringe(from, from, to); });
  } else {
    add_trapezoids();
  }
  Tessellation made = triangles_.finish();
  if constexpr (tuned_for_crowds) {
    made.adjustable_fringe =
        first_outer_ == 0 || (planned && !feather_.thin() && planned_core_holds());
  }
  return made;
}

/// The fringe direction of a point of the inner rim.
Vec2 Tessellator::inward(std::uint32_t point) const {
  return first_outer_ == 0 ? Vec2{} : feather_.inner().points[point] - feather_.edge()[point];
}

/// Numbers the points: the inner rim, the hub if the plan is a fan, and then the outer rim.
void Tessellator::add_rims() {
  const std::span<const Vec2> inner = feather_.inner().points;
  for (std::uint32_t i = 0; i < inner.size(); ++i) {
    triangles_.add_point(inner[i], inward(i), feather_.coverage());
  }
  const bool fan = plan_.size() == inner.size();
  if (fan) triangles_.add_point(hub_, {}, feather_.coverage());
  if (first_outer_ == 0) return;
  if (fan) ++first_outer_;
  for (std::size_t i = 0; i < inner.size(); ++i) {
    triangles_.add_point(feather_.outer()[i], feather_.outer()[i] - feather_.edge()[i], 0);
  }
}

/// The outer point from which the fringe of a side fans out. That of a sharp tip lies almost in
/// line with the inner rim, and its triangles could turn over, so the other end's serves there.
std::uint32_t Tessellator::fringe_apex(std::uint32_t from, std::uint32_t to) const {
  const std::span<const Vec2> inner = feather_.inner().points;
  const auto height = [&](std::uint32_t i) {
    return std::abs(cross(inner[to] - inner[from], feather_.outer()[i] - inner[from]));
  };
  return first_outer_ + (tuned_for_crowds && 2 * height(from) < height(to) ? to : from);
}

/// The fringe along one side, but for the part of its inner rim from `from` to `reached`.
void Tessellator::add_fringe(std::uint32_t from, std::uint32_t reached, std::uint32_t to) {
  if (first_outer_ == 0) return;
  const std::uint32_t apex = fringe_apex(from, to);
  triangles_.add_triangle(apex, reached, to);
  triangles_.add_triangle(first_outer_ + from, apex == first_outer_ + from ? to : from,
                          first_outer_ + to);
}

/// A radial gradient is even along every line from the outline's origin, so that is the best hub.
/// Spokes would each be cut by a linear gradient's inner stops, so there ears come first.
bool Tessellator::plan_core(const Paint& paint, Vec2 origin) {
  const Polygons& core = feather_.inner();
  Vec2 mean;
  for (const Vec2 point : core.points) mean += point / static_cast<float>(core.points.size());
  const bool banded = tuned_for_crowds && paint.kind == Paint::Kind::linear && paint.last > 1;
  const bool planned =
      core.ends.size() == 1 &&
      ((paint.kind == Paint::Kind::radial && plan_fan(origin)) || (!banded && plan_fan(mean)) ||
       (tuned_for_crowds && ear_clipper_.cut(core.points, banded ? level_diagonals : 1, plan_)));
  if (!planned) plan_.clear();
  return planned;
}

/// False unless the core goes once around `hub`, clockwise all the way.
bool Tessellator::plan_fan(Vec2 hub) {
  const std::span<const Vec2> rim = feather_.inner().points;
  const auto count = static_cast<std::uint32_t>(rim.size());
  hub_ = hub;
  plan_.clear();
  int turns = 0;
  for (std::uint32_t i = 0; i < count; ++i) {
    const std::uint32_t next = i + 1 < count ? i + 1 : 0;
    const Vec2 from = rim[i] - hub;
    const Vec2 to = rim[next] - hub;
    if (!(cross(from, to) > 0)) return false;
    if (from.y < 0 && to.y >= 0) ++turns;
    plan_.push_back({count, i, next});
  }
  return turns == 1;
}

/// Whether the planned triangles stay clockwise when the fringe is made wider or narrower.
bool Tessellator::planned_core_holds() const {
  const std::span<const Vec2> rim = feather_.inner().points;
  for (const float change : {-most_adjustment, most_adjustment}) {
    const auto at = [&](std::uint32_t i) {
      return i < rim.size() ? rim[i] + inward(i) * change : hub_;
    };
    for (const auto& [a, b, c] : plan_) {
      if (cross(at(b) - at(a), at(c) - at(a)) < -unseen_fold) return false;
    }
  }
  return true;
}

/// The point at height `y` on a side; the calls for one side go down it. The fringe is cut there
/// too, so that no corner lies in the middle of another triangle's side, where it could crack.
std::uint32_t Tessellator::corner(std::uint32_t number, float y) {
  const Trapezoids::Side& side = trapezoids_.sides()[number];
  Reached& reached = reached_[number];
  if (y == side.bottom.y) return side.bottom_point;
  if (y == reached.y) return reached.point;
  const std::uint32_t point = triangles_.add_point({side.x_at(y), y}, {}, feather_.coverage());
  if (first_outer_ != 0) {
    triangles_.add_triangle(fringe_apex(side.top_point, side.bottom_point), reached.point, point);
  }
  reached = {point, y};
  return point;
}

/// The triangles from `apex` to a trapezoid's level edge at height `y`, which runs from the point
/// `left` to `right`. Where a hole begins or ends on that edge, its point is a corner too, since a
/// GPU would round it off the line and leave a crack or an overlap.
void Tessellator::add_fan(std::uint32_t apex, const Trapezoids::Trapezoid& piece, float y,
                          std::uint32_t left, std::uint32_t right) {
  if constexpr (tuned_for_crowds) {
    const float end = trapezoids_.sides()[piece.right].x_at(y);
    const LevelPoint start{y, trapezoids_.sides()[piece.left].x_at(y), ~0U};
    for (auto on = spans::upper_bound(by_level_, start);
         on != by_level_.end() && on->y == y && on->x < end; ++on) {
      triangles_.add_triangle(std::exchange(left, on->point), on->point, apex);
    }
  }
  triangles_.add_triangle(left, right, apex);
}

void Tessellator::add_trapezoids() {
  const Polygons& core = feather_.inner();
  trapezoids_.cut(core, Trapezoids::Inside::clockwise, far_edge);
  const std::span<const Trapezoids::Side> sides = trapezoids_.sides();
  if constexpr (tuned_for_crowds) {
    by_level_.clear();
    for (std::uint32_t i = 0; i < core.points.size(); ++i) {
      by_level_.push_back({core.points[i].y, core.points[i].x, i});
    }
    spans::sort(by_level_);
  }
  reached_.clear();
  for (const Trapezoids::Side& side : sides) reached_.push_back({side.top_point, side.top.y});
  for (const Trapezoids::Trapezoid& piece : trapezoids_.trapezoids()) {
    const std::uint32_t top_left = corner(piece.left, piece.top);
    const std::uint32_t top_right = corner(piece.right, piece.top);
    const std::uint32_t bottom_right = corner(piece.right, piece.bottom);
    add_fan(bottom_right, piece, piece.top, top_left, top_right);
    add_fan(top_left, piece, piece.bottom, corner(piece.left, piece.bottom), bottom_right);
  }
  for (std::size_t i = 0; i < sides.size(); ++i) {
    add_fringe(sides[i].top_point, reached_[i].point, sides[i].bottom_point);
  }
  for_each_side(core.ends, [&](std::uint32_t from, std::uint32_t to) {
    if (core.points[from].y == core.points[to].y) add_fringe(from, from, to);
  });
}

}  // namespace anima::detail
