// `Path::around`: an outline's edge, turned so that a trim starts at its top and runs clockwise.

#include <anima/shape/path.hpp>

#include <algorithm>
#include <cmath>
#include <vector>

#include "core/spans.hpp"
#include "shape/outline_access.hpp"
#include "shape/path/contour_curves.hpp"

namespace anima {
namespace detail {
namespace {

struct PlaceOnContour {
  std::size_t curve = 0;
  float time = 0;
  Vec2 at;
};

/// Every curve's start, and the places where one stops rising.
std::vector<PlaceOnContour> peaks_of(std::span<const Cubic> curves) {
  std::vector<PlaceOnContour> peaks;
  for (std::size_t i = 0; i < curves.size(); ++i) {
    const Cubic& curve = curves[i];
    peaks.push_back({i, 0, curve.start});
    const double a = double{curve.end.y} - curve.start.y + 3.0 * (curve.leave.y - curve.arrive.y);
    const double b = double{curve.arrive.y} - 2.0 * curve.leave.y + curve.start.y;
    const double c = double{curve.leave.y} - curve.start.y;
    if (curve.straight() || b * b <= a * c) continue;
    const double root = std::sqrt(b * b - a * c);
    const auto time = static_cast<float>(b > 0 ? -c / (b + root) : (root - b) / a);
    if (time > 1e-3F && time < 1 - 1e-3F) peaks.push_back({i, time, curve.at(time)});
  }
  return peaks;
}

/// The middle of the level run of curves that a curve's start belongs to, if it does.
PlaceOnContour middle_of_flat(std::span<const Cubic> curves, PlaceOnContour top, float slack) {
  const std::size_t count = curves.size();
  const auto is_level = [&](std::size_t i) {
    const Cubic& c = curves[i % count];
    return std::max({c.start.y, c.leave.y, c.arrive.y, c.end.y}) <= top.at.y + slack;
  };
  std::size_t first = top.curve + count;
  std::size_t end = first;
  while (end - first < count && is_level(first - 1)) --first;
  while (end - first < count && is_level(end)) ++end;
  float distance = 0;
  for (std::size_t i = first; i < end; ++i) distance += length_of(curves[i % count]) / 2;
  for (std::size_t i = first; i < end; ++i) {
    const Cubic& curve = curves[i % count];
    const float size = length_of(curve);
    if (distance < size - slack) {
      return {i % count, distance > slack ? time_at(curve, distance, size) : 0, top.at};
    }
    distance -= size;
  }
  return top;
}

/// Of places that are equally high, the nearest to the middle is taken.
PlaceOnContour top_of(std::span<const Cubic> curves, const Bounds& box) {
  const float slack = 1e-5F * std::max(box.max.x - box.min.x, box.max.y - box.min.y);
  const std::vector<PlaceOnContour> peaks = peaks_of(curves);
  PlaceOnContour top = peaks.front();
  for (const PlaceOnContour& peak : peaks) {
    if (peak.at.y < top.at.y) top = peak;
  }
  const float height = top.at.y + slack;
  const auto aside = [&](Vec2 at) { return std::abs(at.x - (box.min.x + box.max.x) / 2); };
  for (const PlaceOnContour& peak : peaks) {
    if (peak.at.y <= height && aside(peak.at) < aside(top.at) - slack) top = peak;
  }
  return top.time == 0 ? middle_of_flat(curves, top, slack) : top;
}

}  // namespace
}  // namespace detail

Path Path::around(const Outline& outline) {
  using namespace detail;
  const OutlineData& data = OutlineAccess::data(outline);
  const bool clockwise = runs_clockwise({data.curves, data.curve_ends});
  Path path;
  for_each_contour(data.curves, data.curve_ends, [&](std::span<const Vec2> contour) {
    std::vector<Cubic> curves = curves_of(contour);
    if (curves.empty()) return;
    if (!clockwise) reverse_curves(curves);
    const PlaceOnContour top = top_of(curves, data.bounds);
    spans::rotate(curves, curves.begin() + static_cast<std::ptrdiff_t>(top.curve));
    if (top.time > 0) {
      curves.push_back(CurvePiece{curves.front(), 0, top.time}.cubic());
      curves.front() = CurvePiece{curves.front(), top.time, 1}.cubic();
    }
    add_contour(path, curves, true);
  });
  return path;
}

}  // namespace anima
