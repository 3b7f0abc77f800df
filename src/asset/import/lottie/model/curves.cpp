#include "asset/import/lottie/model/curves.hpp"

#include <algorithm>
#include <numbers>
#include <utility>

#include "asset/import/lottie/model/animation.hpp"
#include "shape/pen.hpp"

namespace anima::detail::art::lottie {
namespace {

constexpr std::size_t chords = 24;

/// How far along a curve the end of each of its chords lies.
std::array<double, chords + 1> distances_along(const Cubic& curve) {
  std::array<double, chords + 1> distances{};
  Vec2 last = curve.start;
  for (std::size_t i = 1; i <= chords; ++i) {
    const Vec2 next = curve.at(static_cast<float>(i) / chords);
    distances[i] = distances[i - 1] + length(next - std::exchange(last, next));
  }
  return distances;
}

float parameter_at(const std::array<double, chords + 1>& distances, double distance) {
  if (!(distance > 0)) return 0;
  const auto next = std::ranges::upper_bound(distances, distance);
  if (next == distances.end()) return 1;
  const double within = (distance - next[-1]) / (*next - next[-1]);
  return static_cast<float>((static_cast<double>(next - distances.begin() - 1) + within) / chords);
}

Contour starting_at(Contour contour, int first) {
  std::ranges::rotate(contour.vertices, contour.vertices.begin() + first);
  return contour;
}

}  // namespace

Affine Placing::matrix(double frame) const {
  const auto axis = static_cast<float>(skew_axis(frame));
  const Transform outer{.position = position(frame),
                        .rotation = static_cast<float>(rotation(frame)) - axis,
                        .skew = static_cast<float>(skew(frame))};
  const Vec2 by = scale(frame);
  return outer.matrix() * Affine::rotate(axis) * Affine::scale(by.x, by.y) *
         Affine::translate(-anchor(frame));
}

std::vector<Signal> Placing::signals() const {
  return {position.x, position.y, anchor.x, anchor.y, scale.x, scale.y, rotation, skew, skew_axis};
}

Contour rectangle_contour(Vec2 size, float radius, bool round) {
  if (!round) return starting_at(rectangle({size / -2, size / 2}), 1);
  radius = std::max(std::min({radius, size.x / 2, size.y / 2}), 1e-6f);
  return starting_at(rectangle({size / -2, size / 2}, {radius, radius}), 2);
}

Contour ellipse_contour(Vec2 size) { return starting_at(ellipse({}, size / 2), 3); }

Contour star_contour(const Star& star) {
  Contour contour{.closed = true};
  const int count = star.is_polygon ? star.points : star.points * 2;
  for (int i = 0; i < count; ++i) {
    const std::size_t which = star.is_polygon ? 0 : i % 2;
    const Vec2 spoke = heading(star.rotation + 360.0 * i / count) * star.radius[which];
    const float reach =
        star.roundness[which] * std::numbers::pi_v<float> / 2 / static_cast<float>(star.points);
    const Vec2 handle = Vec2{-spoke.y, spoke.x} * reach;
    contour.vertices.push_back({spoke, spoke - handle, spoke + handle});
  }
  return contour;
}

Contour reversed(Contour contour) {
  if (contour.vertices.empty()) return contour;
  std::reverse(contour.vertices.begin() + 1, contour.vertices.end());
  for (Vertex& vertex : contour.vertices) std::swap(vertex.in, vertex.out);
  return contour;
}

Contour with_round_corners(const Contour& contour, float radius) {
  Contour round{.closed = contour.closed};
  const std::size_t count = contour.vertices.size();
  for (std::size_t i = 0; i < count; ++i) {
    const Vertex& vertex = contour.vertices[i];
    const Vec2 corner = vertex.point;
    const bool is_end = !contour.closed && (i == 0 || i + 1 == count);
    if (is_end || vertex.in != corner || vertex.out != corner) {
      round.vertices.push_back(vertex);
      continue;
    }
    const auto toward = [&](std::size_t neighbour) {
      const Vec2 side = contour.vertices[neighbour % count].point - corner;
      return length(side) > 0 ? side * std::min(0.5f, radius / length(side)) : side;
    };
    const Vec2 back = toward(i + count - 1);
    const Vec2 on = toward(i + 1);
    round.vertices.push_back({corner + back, corner + back, corner + back * (1 - circle_handle)});
    round.vertices.push_back({corner + on, corner + on * (1 - circle_handle), corner + on});
  }
  return round;
}

Contour padded(Contour contour, std::size_t count) {
  std::vector<Vertex>& vertices = contour.vertices;
  if (vertices.empty() || vertices.size() >= count) {
    vertices.resize(count);
    return contour;
  }
  const Vertex last = vertices.back();
  vertices.back().out = last.point;
  vertices.resize(count, {last.point});
  vertices.back().out = last.out;
  return contour;
}

Contour mixed(const Contour& from, const Contour& to, float progress) {
  const std::size_t count = std::max(from.vertices.size(), to.vertices.size());
  Contour contour = padded(from, count);
  const Contour target = padded(to, count);
  for (std::size_t i = 0; i < count; ++i) {
    for (Vec2 Vertex::* point : {&Vertex::point, &Vertex::in, &Vertex::out}) {
      contour.vertices[i].*point +=
          (target.vertices[i].*point - contour.vertices[i].*point) * progress;
    }
  }
  return contour;
}

Vec2 point_along(const Cubic& curve, double share) {
  const auto distances = distances_along(curve);
  return curve.at(parameter_at(distances, share * distances.back()));
}

double length_of(const Contour& contour) {
  double total = 0;
  for (std::size_t i = 0; i < contour.curve_count(); ++i)
    total += distances_along(contour.curve(i)).back();
  return total;
}

Contour cut_between(const Contour& contour, double from, double to) {
  const double total = length_of(contour);
  Contour cut;
  std::size_t before_start = 0;
  double passed = 0;
  for (std::size_t i = 0; i < contour.curve_count(); ++i) {
    const Cubic curve = contour.curve(i);
    const auto distances = distances_along(curve);
    const double begin = from * total - passed;
    const double end = to * total - passed;
    passed += distances.back();
    if (cut.vertices.empty() && begin > distances.back() && i + 1 < contour.curve_count()) {
      ++before_start;
    } else if (!cut.vertices.empty() && end <= 0) {
      cut.vertices.push_back({cut.vertices.back().point});
    } else {
      cut.append(curve.between(parameter_at(distances, begin), parameter_at(distances, end)));
    }
  }
  if (!cut.vertices.empty())
    cut.vertices.insert(cut.vertices.begin(), before_start, {cut.vertices.front().point});
  return cut;
}

}  // namespace anima::detail::art::lottie
