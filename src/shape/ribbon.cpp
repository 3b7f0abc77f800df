// A ribbon is the trace of a disc that slides along a smooth spine, changing size evenly.

#include <anima/core/constants.hpp>

#include <algorithm>
#include <cmath>
#include <vector>

#include "shape/cubic.hpp"
#include "shape/pen.hpp"
#include "shape/shapes.hpp"

namespace anima::detail {
namespace {

Vec2 unit(Vec2 v, Vec2 fallback) {
  const float size = length(v);
  return size > 1e-12f ? v / size : fallback;
}

float angle_between(Vec2 a, Vec2 b) { return std::acos(std::clamp(dot(a, b), -1.f, 1.f)); }

double heading_of(Vec2 v) { return std::atan2(v.x, -v.y) * (180 / pi); }

/// The spine between two of its points, with the disc's radius at each.
struct Stretch {
  Cubic curve;
  float start_radius;
  float end_radius;
  int pieces;

  [[nodiscard]] Stretch reversed() const {
    return {{curve.end, curve.arrive, curve.leave, curve.start}, end_radius, start_radius, pieces};
  }

  /// From the spine to where the disc touches the ribbon's left edge, one unit long.
  [[nodiscard]] Vec2 outward(float t) const {
    const float s = 1 - t;
    const Vec2 chord = curve.end - curve.start;
    const Vec2 along =
        unit((curve.leave - curve.start) * (s * s) + (curve.arrive - curve.leave) * (2 * s * t) +
                 (curve.end - curve.arrive) * (t * t),
             {0, -1});
    const float growth = std::clamp((end_radius - start_radius) / length(chord), -0.98f, 0.98f);
    return Vec2{along.y, -along.x} * std::sqrt(1 - growth * growth) - along * growth;
  }

  [[nodiscard]] Vec2 edge(float t) const {
    return curve.at(t) + outward(t) * (start_radius + (end_radius - start_radius) * t);
  }
};

/// The spine's direction at each point: that of the circle through it and its neighbours.
std::vector<Vec2> directions(std::span<const Vec2> spine) {
  const std::size_t last = spine.size() - 1;
  const auto chord = [&](std::size_t i) { return unit(spine[i + 1] - spine[i], {0, -1}); };
  std::vector<Vec2> along(spine.size(), chord(0));
  if (last == 1) return along;
  for (std::size_t i = 1; i < last; ++i) {
    const float before = length(spine[i] - spine[i - 1]);
    const float share = before / (before + length(spine[i + 1] - spine[i]));
    const Vec2 blend = chord(i - 1) * (1 - share) + chord(i) * share;
    along[i] = length(blend) > 1e-4f ? blend / length(blend) : Vec2{-chord(i).y, chord(i).x};
  }
  // An end leaves its chord by half the angle that its neighbour does, on the other side.
  const auto at_end = [](Vec2 line, Vec2 neighbour) {
    return unit(line + (line * (2 * dot(line, neighbour)) - neighbour), line);
  };
  along[0] = at_end(chord(0), along[1]);
  along[last] = at_end(chord(last - 1), along[last - 1]);
  return along;
}

std::vector<Stretch> stretches(std::span<const Vec2> spine, float start_radius, float end_radius) {
  float total = 0;
  for (std::size_t i = 1; i < spine.size(); ++i) total += length(spine[i] - spine[i - 1]);
  const auto radius = [&](float gone) {
    return start_radius + (end_radius - start_radius) * (gone / total);
  };
  const std::vector<Vec2> along = directions(spine);
  std::vector<Stretch> found;
  float gone = 0;
  for (std::size_t i = 0; i + 1 < spine.size(); ++i) {
    const float size = length(spine[i + 1] - spine[i]);
    const Vec2 chord = (spine[i + 1] - spine[i]) / size;
    const float turn = angle_between(along[i], chord) + angle_between(chord, along[i + 1]);
    const Cubic curve{spine[i], spine[i] + along[i] * (size / 3),
                      spine[i + 1] - along[i + 1] * (size / 3), spine[i + 1]};
    const int pieces = turn < 2 * pi ? 1 + static_cast<int>(turn / 0.3f) : 1;
    found.push_back({curve, radius(gone), radius(gone + size), pieces});
    gone += size;
  }
  return found;
}

/// Each piece is the cubic through four evenly spaced points of the edge.
void draw_edge(Pen& pen, const Stretch& stretch) {
  const float step = 1 / static_cast<float>(3 * stretch.pieces);
  for (int i = 0; i < 3 * stretch.pieces; i += 3) {
    const auto point = [&](int k) { return stretch.edge(static_cast<float>(i + k) * step); };
    const Vec2 start = point(0);
    const Vec2 b = point(1) - start;
    const Vec2 c = point(2) - start;
    const Vec2 d = point(3) - start;
    pen.cubic_to(start + (b * 18 - c * 9 + d * 2) / 6, start + (c * 18 - b * 9 - d * 5) / 6,
                 start + d);
  }
}

/// Round the end of `last`, onto the other edge.
void draw_cap(Pen& pen, const Stretch& last) {
  const double from = heading_of(last.outward(1));
  const double to = heading_of(last.reversed().outward(0));
  pen.arc(last.curve.end, last.end_radius, from, to > from ? to : to + 360);
}

}  // namespace

Outline make_ribbon(std::span<const Vec2> spine, float start_width, float end_width) {
  std::vector<Vec2> distinct;
  for (const Vec2 point : spine) {
    if (distinct.empty() || length(point - distinct.back()) > 1e-6f * (1 + length(point))) {
      distinct.push_back(point);
    }
  }
  Pen pen;
  if (distinct.size() == 1) pen.circle(distinct[0], std::max(start_width, end_width) / 2);
  if (distinct.size() > 1) {
    const std::vector<Stretch> all = stretches(distinct, start_width / 2, end_width / 2);
    pen.move_to(all.front().edge(0));
    for (const Stretch& stretch : all) draw_edge(pen, stretch);
    draw_cap(pen, all.back());
    for (std::size_t i = all.size(); i-- > 0;) draw_edge(pen, all[i].reversed());
    draw_cap(pen, all.front().reversed());
  }
  return pen.finish(Pen::Sampling::as_needed);
}

}  // namespace anima::detail
