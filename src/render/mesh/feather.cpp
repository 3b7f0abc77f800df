#include "render/mesh/feather.hpp"

#include <algorithm>
#include <cmath>

#include "shape/cubic.hpp"

namespace anima::detail {
namespace {

/// In pixels: how far the edge may move when a point is left out.
constexpr float max_shortcut = 0.04F;
constexpr std::size_t max_points_skipped = 7;
/// A corner moves at most this many times as far as its sides do.
constexpr float mitre_limit = 2;

float norm(Vec2 v) { return std::sqrt(dot(v, v)); }

/// Positive when clockwise.
float area_of(std::span<const Vec2> points, std::span<const std::uint32_t> ends) {
  float twice = 0;
  for_each_side(ends, [&](std::uint32_t from, std::uint32_t to) {
    twice += cross(points[from] - points[0], points[to] - points[from]);
  });
  return twice / 2;
}

bool all_near(std::span<const Vec2> points, Vec2 from, Vec2 to, float tolerance) {
  const Vec2 along = to - from;
  const float length = dot(along, along);
  return std::all_of(points.begin(), points.end(), [&](Vec2 point) {
    const Vec2 off = point - from - along * confine(dot(point - from, along) / length, 0, 1);
    return dot(off, off) <= tolerance * tolerance;
  });
}

Vec2 outward(Vec2 from, Vec2 to) {
  const float size = norm(to - from);
  return size > 0 ? Vec2{to.y - from.y, from.x - to.x} / size : Vec2{};
}

/// Where a corner goes when the sides with these normals each move out by 1.
Vec2 mitre(Vec2 before, Vec2 after) {
  const Vec2 middle = (before + after) / 2;
  const float size = norm(middle);
  return size > 1e-4F ? middle * (std::min(1 / size, mitre_limit) / size) : Vec2{};
}

}  // namespace

void Feather::simplify(const Contours& contours, float tolerance) {
  std::vector<Vec2>& placed = outer_;
  border_.clear();
  for_each_contour(contours.points, contours.ends, [&](std::span<const Vec2> contour) {
    placed.clear();
    for (const Vec2 point : contour) {
      const Vec2 p = contours.matrix * point;
      placed.push_back({confine(p.x, -far_edge, far_edge), confine(p.y, -far_edge, far_edge)});
    }
    for (std::size_t kept = 0, skipped = 0; kept < placed.size(); kept += skipped + 1) {
      border_.points.push_back(placed[kept]);
      const std::span<const Vec2> rest = std::span(placed).subspan(kept + 1);
      for (skipped = 0; skipped < std::min(rest.size(), max_points_skipped); ++skipped) {
        const Vec2 to = skipped + 1 < rest.size() ? rest[skipped + 1] : placed[0];
        if (!all_near(rest.first(skipped + 1), placed[kept], to, tolerance)) break;
      }
    }
    border_.close();
  });
}

void Feather::turn_clockwise() {
  if (area_of(border_.points, border_.ends) >= 0) return;
  std::uint32_t begin = 0;
  for (const std::uint32_t end : border_.ends) {
    std::reverse(border_.points.data() + begin, border_.points.data() + end);
    begin = end;
  }
}

void Feather::build(const Contours& contours, float width, float pixel) {
  simplify(contours, max_shortcut * pixel);
  turn_clockwise();
  const std::vector<Vec2>& points = border_.points;
  const float area = area_of(points, border_.ends);
  float perimeter = 0;
  for_each_side(border_.ends, [&](std::uint32_t from, std::uint32_t to) {
    perimeter += norm(points[to] - points[from]);
  });
  // The band straddles the edge, but reaches no further in than the shape's mean thickness allows.
  const float thickness = 2 * area / perimeter;
  const float inset = confine(0.4F * thickness, 0, width / 2);

  inner_.points.resize(points.size());
  inner_.ends = border_.ends;
  outer_.resize(points.size());
  std::uint32_t begin = 0;
  for (const std::uint32_t end : border_.ends) {
    Vec2 before = outward(points[end - 1], points[begin]);
    for (std::uint32_t i = begin; i < end; ++i) {
      const Vec2 after = outward(points[i], points[i + 1 < end ? i + 1 : begin]);
      const Vec2 out = mitre(before, after);
      const Vec2 in = points[i] - out * inset;
      inner_.points[i] = {in.x, round_to(in.y, Trapezoids::finest_step)};
      outer_[i] = points[i] + out * (width - inset);
      before = after;
    }
    begin = end;
  }

  // A band that lies further out is made fainter, so the shape keeps its weight.
  coverage_ = 1;
  if (inset < width / 2) {
    // The area inside the band is quadratic across it, so Simpson's rule gives its mean exactly.
    for (std::size_t i = 0; i < outer_.size(); ++i) {
      border_.points[i] = (inner_.points[i] + outer_[i]) / 2;
    }
    const float weight = area_of(inner_.points, inner_.ends) + area_of(outer_, inner_.ends) +
                         4 * area_of(border_.points, inner_.ends);
    coverage_ = confine(6 * area / weight, 0, 1);
  }
}

}  // namespace anima::detail
