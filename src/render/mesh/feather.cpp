#include "render/mesh/feather.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/tuning.hpp"
#include "shape/cubic.hpp"

namespace anima::detail {
namespace {

/// A corner moves at most this many times as far as its sides do.
constexpr float mitre_limit = 2;
/// The share of a shape's mean thickness that the band may reach into it from each side.
constexpr float deepest_inset = 0.4F;
/// Keeping the rims apart takes time with the square of the points.
constexpr std::size_t most_points_kept_apart = 400;
/// So many points are passed over together if all are far from a side.
constexpr std::uint32_t run_points = 8;
/// The share of the way to another rim that a point may go.
constexpr float clearance = 0.9F;

float norm(Vec2 v) { return std::sqrt(dot(v, v)); }

/// Positive when clockwise.
float area_of(std::span<const Vec2> points, std::span<const std::uint32_t> ends) {
  float twice = 0;
  for_each_side(ends, [&](std::uint32_t from, std::uint32_t to) {
    twice += cross(points[from] - points[0], points[to] - points[from]);
  });
  return twice / 2;
}

float perimeter_of(const Polygons& polygons) {
  float sum = 0;
  for_each_side(polygons.ends, [&](std::uint32_t from, std::uint32_t to) {
    sum += norm(polygons.points[to] - polygons.points[from]);
  });
  return sum;
}

bool all_near(std::span<const Vec2> points, Vec2 from, Vec2 to, float tolerance) {
  const Vec2 along = to - from;
  const float per_length = 1 / dot(along, along);
  for (const Vec2 point : points) {
    const Vec2 off = point - from - along * confine(dot(point - from, along) * per_length, 0, 1);
    if (!(dot(off, off) <= tolerance * tolerance)) return false;
  }
  return true;
}

/// How many of a contour's sides, from the point `first` on, one side can replace. The stride
/// doubles until a side strays and then halves, so a long straight stretch costs n log n.
std::size_t reach(std::span<const Vec2> contour, std::size_t first, float tolerance) {
  const std::size_t most = std::min(contour.size() - first, contour.size() / 3);
  std::size_t sides = 1;
  bool growing = true;
  for (std::size_t stride = 1; stride > 0; stride = growing ? stride * 2 : stride / 2) {
    const std::size_t tried = sides + stride;
    if (tried <= most && all_near(contour.subspan(first + 1, tried - 1), contour[first],
                                  contour[(first + tried) % contour.size()], tolerance)) {
      sides = tried;
    } else {
      growing = false;
    }
  }
  return sides;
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

/// In pixels, and clockwise.
void Feather::place(const Contours& contours) {
  placed_.clear();
  for_each_contour(contours.points, contours.ends, [&](std::span<const Vec2> contour) {
    for (const Vec2 point : contour) {
      const Vec2 p = contours.matrix * point;
      placed_.points.push_back(
          {confine(p.x, -far_edge, far_edge), confine(p.y, -far_edge, far_edge)});
    }
    placed_.close();
  });
  if (area_of(placed_.points, placed_.ends) >= 0) return;
  std::uint32_t begin = 0;
  for (const std::uint32_t end : placed_.ends) {
    std::reverse(placed_.points.data() + begin, placed_.points.data() + end);
    begin = end;
  }
}

/// Adds a contour with fewer points to `edge_`. Chords would shrink a round shape, so each point
/// then moves out far enough to win back half of what its two sides cut off.
void Feather::simplify(std::span<const Vec2> contour, float tolerance) {
  const std::size_t begin = edge_.points.size();
  cut_off_.clear();
  for (std::size_t kept = 0; kept < contour.size();) {
    const Vec2 from = contour[kept];
    const std::size_t next = kept + reach(contour, kept, tolerance);
    float twice = 0;
    while (++kept < next) {
      twice += cross(contour[kept] - from, contour[(kept + 1) % contour.size()] - from);
    }
    edge_.points.push_back(from);
    cut_off_.push_back(twice);
  }
  const std::span<Vec2> points = std::span(edge_.points).subspan(begin);
  Vec2 before = points.back();
  float cut_before = cut_off_.back();
  for (std::size_t i = 0; i < points.size(); ++i) {
    const Vec2 after = i + 1 < points.size() ? points[i + 1] : contour[0];
    const float base = norm(after - before);
    const float height = base > 0 ? (cut_before + cut_off_[i]) / (2 * base) : 0;
    const Vec2 shift = outward(before, after) * confine(height, -tolerance, tolerance);
    before = points[i];
    cut_before = cut_off_[i];
    points[i] += shift;
  }
}

/// A corner that is rounded more tightly than the band is wide would turn over on one rim. So each
/// side that does, in the last contour of `edge_`, gives way to the point where its neighbours
/// meet.
void Feather::sharpen(std::size_t begin, float inset, float outset) {
  std::vector<Vec2>& points = edge_.points;
  // Each pass takes out at most every other side, so few are needed.
  for (bool changed = true; changed;) {
    changed = false;
    const std::size_t count = points.size() - begin;
    const auto at = [&](std::size_t i) -> Vec2& { return points[begin + i % count]; };
    std::size_t kept = 0;
    for (std::size_t i = 0; i < count; ++i) {
      const Vec2 last = kept > 0 ? at(kept - 1) : at(count - 1);
      const Vec2 from = at(i);
      const Vec2 to = at(i + 1);
      const Vec2 before = outward(last, from);
      const Vec2 own = outward(from, to);
      const Vec2 after = outward(to, at(i + 2));
      const Vec2 spread = mitre(own, after) - mitre(before, own);
      const Vec2 side = to - from;
      const bool turns_over =
          dot(side - spread * inset, side) < 0 || dot(side + spread * outset, side) < 0;
      const Vec2 met = from + (from - last) * (dot(side, after) / dot(from - last, after));
      // Neighbours that meet far away make a tip, which `keep_rims_apart` mends.
      if (!(turns_over && count - (i - kept) > 3 &&
            norm(met - from) + norm(met - to) < 2 * norm(side))) {
        at(kept++) = from;
        continue;
      }
      (++i < count ? at(kept++) : at(0)) = met;
      changed = true;
    }
    points.resize(begin + kept);
  }
}

void Feather::offset(float inset, float outset) {
  const std::vector<Vec2>& points = edge_.points;
  inner_ = edge_;
  outer_ = points;
  std::uint32_t begin = 0;
  for (const std::uint32_t end : edge_.ends) {
    Vec2 before = outward(points[end - 1], points[begin]);
    for (std::uint32_t i = begin; i < end; ++i) {
      const Vec2 after = outward(points[i], points[i + 1 < end ? i + 1 : begin]);
      const Vec2 out = mitre(before, after);
      const Vec2 in = points[i] - out * inset;
      inner_.points[i] = {in.x, round_to(in.y, Trapezoids::finest_step)};
      outer_[i] += out * outset;
      before = after;
    }
    begin = end;
  }
}

/// Draws back each inner point that has passed the middle of the shape, and then each that is still
/// in the band of a side opposite, as happens where a corner faces a long side.
void Feather::keep_rims_apart(float inset) {
  const std::vector<Vec2>& edge = edge_.points;
  std::vector<Vec2>& inner = inner_.points;
  std::array<Bounds, most_points_kept_apart / run_points> runs;
  for (std::size_t i = 0; i < edge.size(); ++i) {
    const Bounds own{edge[i], edge[i]};
    runs[i / run_points] = i % run_points == 0 ? own : joined(runs[i / run_points], own);
  }
  // A point that is drawn back lies within two mitres across a side, and one along it.
  const Vec2 within = Vec2{1, 1} * (3 * mitre_limit * inset);
  for (const bool halfway : {true, false}) {
    for_each_side(edge_.ends, [&](std::uint32_t from, std::uint32_t to) {
      const Vec2 out = outward(edge[from], edge[to]);
      const Vec2 along = edge[to] - edge[from];
      const float per_length = 1 / dot(along, along);
      const float first_depth = dot(edge[from] - inner[from], out);
      const float last_depth = dot(edge[to] - inner[to], out);
      const Bounds side = joined({edge[from], edge[from]}, {edge[to], edge[to]});
      const Bounds around{side.min - within, side.max + within};
      for (std::uint32_t i = 0; i < edge.size(); ++i) {
        if (i % run_points == 0 && lie_apart(runs[i / run_points], around)) {
          i += run_points - 1;
          continue;
        }
        const float gap = dot(edge[from] - edge[i], out);
        if (!(gap > 0 && gap < 2 * mitre_limit * inset) || i == from || i == to) continue;
        const Vec2 ray = inner[i] - edge[i];
        const float closing = dot(ray, out);
        if (!(closing > 0)) continue;
        const float foot = dot(inner[i] - edge[from], along) * per_length;
        const float start = dot(edge[i] - edge[from], along) * per_length;
        if (std::max(foot, start) < 0 || std::min(foot, start) > 1) continue;
        const float depth = first_depth + (last_depth - first_depth) * confine(foot, 0, 1);
        const float share = (halfway ? gap / 2 : gap - depth) / closing * clearance;
        if (share < clearance) inner[i] = edge[i] + ray * std::max(share, 0.F);
      }
    });
  }
  for (Vec2& point : inner) point.y = round_to(point.y, Trapezoids::finest_step);
}

void Feather::build(const Contours& contours, float width, float tolerance, float share) {
  place(contours);
  const float area = area_of(placed_.points, placed_.ends);
  const float thickness = 2 * area / perimeter_of(placed_);
  const float inset = confine(deepest_inset * thickness, 0, width / 2);
  edge_.clear();
  for_each_contour(placed_.points, placed_.ends, [&](std::span<const Vec2> contour) {
    const std::size_t begin = edge_.points.size();
    simplify(contour, confine(share * thickness, 0, tolerance));
    if constexpr (tuned_for_crowds) sharpen(begin, inset, width - inset);
    edge_.close();
  });
  offset(inset, width - inset);
  if (tuned_for_crowds && edge_.points.size() <= most_points_kept_apart) keep_rims_apart(inset);

  thin_ = inset < width / 2;
  coverage_ = 1;
  if (!thin_) return;
  // A band that lies further out is made fainter, so the shape keeps its weight. The area inside
  // the band is quadratic across it, so Simpson's rule gives its mean exactly.
  std::vector<Vec2>& middle = placed_.points;
  for (std::size_t i = 0; i < outer_.size(); ++i) middle[i] = (inner_.points[i] + outer_[i]) / 2;
  const float weight = area_of(inner_.points, inner_.ends) + area_of(outer_, inner_.ends) +
                       4 * area_of(middle, inner_.ends);
  coverage_ = confine(6 * area / weight, 0, 1);
}

}  // namespace anima::detail
