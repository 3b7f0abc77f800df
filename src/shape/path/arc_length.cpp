#include "shape/path/arc_length.hpp"

#include <anima/shape/path.hpp>

#include <array>
#include <cmath>

#include "shape/polygons.hpp"

namespace anima::detail {
namespace {

float size_of(Vec2 v) { return std::sqrt(dot(v, v)); }

/// Gauss and Legendre's rule of four points, from 0 to 1.
constexpr std::array<float, 4> nodes{0.06943184F, 0.33000948F, 0.66999052F, 0.93056816F};
constexpr std::array<float, 4> weights{0.17392742F, 0.32607258F, 0.32607258F, 0.17392742F};

float length_between(const Cubic& curve, float from, float to) {
  float sum = 0;
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    sum += weights[i] * size_of(curve.pace(from + (to - from) * nodes[i]));
  }
  return 3 * sum * (to - from);
}

/// Into how many intervals a curve is cut to be measured: more, the more its pace changes.
int intervals_for(const Cubic& c) {
  const Vec2 early = c.start - c.leave * 2 + c.arrive;
  const Vec2 late = c.leave - c.arrive * 2 + c.end;
  const Vec2 chord = c.end - c.start;
  const float change = dot(early, early) + dot(late, late);
  if (change < 0.2F * dot(chord, chord)) return 1;
  return change < dot(chord, chord) ? 4 : 16;
}

}  // namespace

float length_of(const Cubic& curve) {
  if (curve.straight()) return size_of(curve.end - curve.start);
  const int count = intervals_for(curve);
  const float step = 1 / static_cast<float>(count);
  float sum = 0;
  for (int i = 0; i < count; ++i) {
    sum += length_between(curve, static_cast<float>(i) * step, static_cast<float>(i + 1) * step);
  }
  return sum;
}

float time_at(const Cubic& curve, float distance, float whole) {
  if (!(distance > 0)) return 0;
  if (!(distance < whole)) return 1;
  if (curve.straight()) return distance / whole;

  const float step = 1 / static_cast<float>(intervals_for(curve));
  float from = 0;
  float size = step == 1 ? whole : length_between(curve, 0, step);
  while (distance > size && from + step < 1) {
    distance -= size;
    from += step;
    size = length_between(curve, from, from + step);
  }

  // Newton's method, kept within a bracket.
  float low = from;
  float high = from + step;
  float time = from + step * confine(distance / size, 0, 1);
  for (int round = 0; round < 12; ++round) {
    const float excess = length_between(curve, from, time) - distance;
    if (std::abs(excess) <= 1e-5F * whole) break;
    (excess > 0 ? high : low) = time;
    time -= excess / (3 * size_of(curve.pace(time)));
    if (!(time > low && time < high)) time = (low + high) / 2;
  }
  return time;
}

double area_of(std::span<const Vec2> contour) {
  const Affine near_origin = Affine::translate(-contour.front());
  double area = 0;
  for (std::size_t i = 0; i < contour.size() / 3; ++i) {
    const Cubic curve = near_origin * cubic_of(contour, i);
    for (std::size_t k = 0; k < nodes.size(); ++k) {
      area += 1.5 * weights[k] * cross(curve.at(nodes[k]), curve.pace(nodes[k]));
    }
  }
  return area;
}

}  // namespace anima::detail

float anima::Path::length() const {
  double sum = 0;
  detail::for_each_contour(points(), contour_ends(), [&](std::span<const Vec2> contour) {
    for (std::size_t i = 0; i < contour.size() / 3; ++i) {
      sum += detail::length_of(detail::cubic_of(contour, i));
    }
  });
  return static_cast<float>(sum);
}
