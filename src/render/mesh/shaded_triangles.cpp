#include "render/mesh/shaded_triangles.hpp"

#include <algorithm>
#include <cmath>

namespace anima::detail {
namespace {

/// How far a colour may be off between the corners of a radial gradient's triangles.
constexpr float max_color_error = 2.F / 255;
constexpr int max_halvings = 16;
/// An item with this many points is halved no further.
constexpr std::size_t max_points = 50'000;

/// The most that what shows of any channel changes from one stop to the next.
float steepness(const Paint& paint) {
  float most = 0;
  for (int i = 0; i < paint.last; ++i) {
    const Color& a = paint.stops[i];
    const Color& b = paint.stops[i + 1];
    const float hue = std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b)});
    most = std::max({most, hue * std::max(a.a, b.a), std::abs(a.a - b.a)});
  }
  return most;
}

}  // namespace

void ShadedTriangles::clear() {
  vertices_.clear();
  indices_.clear();
}

void ShadedTriangles::begin(const Paint& paint, float pixel) {
  points_.clear();
  paint_ = &paint;
  pixel_ = pixel;
  tolerance_ = max_color_error / std::max(steepness(paint), max_color_error);
}

std::uint32_t ShadedTriangles::add_point(Vec2 at, float coverage) {
  return add({at, coverage, paint_->position(at)});
}

std::uint32_t ShadedTriangles::add(const Point& point) {
  const Color color = paint_->color_at(point.position);
  vertices_.push_back({point.at,
                       {to_level(color.r), to_level(color.g), to_level(color.b),
                        to_level(color.a * point.coverage)}});
  points_.push_back(point);
  return static_cast<std::uint32_t>(points_.size() - 1);
}

void ShadedTriangles::add_triangle(std::uint32_t a, std::uint32_t b, std::uint32_t c) {
  if (a == b || b == c || c == a) return;
  if (paint_->kind == Paint::Kind::radial) {
    refine({a, b, c}, 0);
  } else {
    slice({a, b, c});
  }
}

ShadedTriangles::Point ShadedTriangles::between(std::uint32_t a, std::uint32_t b,
                                                float share) const {
  const Point& p = points_[a];
  const Point& q = points_[b];
  const float rest = 1 - share;
  return {p.at * rest + q.at * share, p.coverage * rest + q.coverage * share, 0};
}

/// A side's squared length if the gradient is too far from even along it, and otherwise 0.
float ShadedTriangles::length_if_bent(std::uint32_t a, std::uint32_t b) const {
  const Point& p = points_[a];
  const Point& q = points_[b];
  const float length = dot(q.at - p.at, q.at - p.at);
  if (length < pixel_ * pixel_ / 4) return 0;
  const float error = (p.position + q.position) / 2 - paint_->position((p.at + q.at) / 2);
  // A side of a pixel or two is worth halving only for an error that is plain to see.
  return error > (length < 4 * pixel_ * pixel_ ? 8 : 1) * tolerance_ ? length : 0;
}

/// Halves the longest side along which a radial gradient bends, until there is none.
void ShadedTriangles::refine(const Triangle& triangle, int depth) {
  std::size_t worst = 0;
  float longest = 0;
  for (std::size_t i = 0; i < 3; ++i) {
    const float length = length_if_bent(triangle[i], triangle[(i + 1) % 3]);
    if (length > longest) {
      longest = length;
      worst = i;
    }
  }
  if (longest == 0 || depth == max_halvings || points_.size() > max_points) {
    slice(triangle);
    return;
  }
  const std::uint32_t a = triangle[worst];
  const std::uint32_t b = triangle[(worst + 1) % 3];
  const std::uint32_t c = triangle[(worst + 2) % 3];
  const Point halfway = between(a, b, 0.5F);
  const std::uint32_t middle = add_point(halfway.at, halfway.coverage);
  refine({a, middle, c}, depth + 1);
  refine({middle, b, c}, depth + 1);
}

/// Cuts a triangle along each inner stop that passes through it.
void ShadedTriangles::slice(const Triangle& triangle) {
  for (int stop = 1; stop < paint_->last; ++stop) {
    const auto level = static_cast<float>(stop);
    for (std::size_t i = 0; i < 3; ++i) {
      std::uint32_t low = triangle[i];
      std::uint32_t high = triangle[(i + 1) % 3];
      if (points_[low].position > points_[high].position) std::swap(low, high);
      const float below = level - points_[low].position;
      const float above = points_[high].position - level;
      if (!(below > 0 && above > 0)) continue;
      Point crossing = between(low, high, confine(below / (below + above), 0, 1));
      crossing.position = level;
      const std::uint32_t cut = add(crossing);
      slice({low, cut, triangle[(i + 2) % 3]});
      slice({cut, high, triangle[(i + 2) % 3]});
      return;
    }
  }
  emit(triangle);
}

void ShadedTriangles::emit(const Triangle& triangle) {
  const auto first = static_cast<std::uint32_t>(vertices_.size() - points_.size());
  const auto alpha = [&](std::size_t i) { return vertices_[first + triangle[i]].color[3]; };
  if (alpha(0) == 0 && alpha(1) == 0 && alpha(2) == 0) return;
  for (const std::uint32_t point : triangle) indices_.push_back(first + point);
}

}  // namespace anima::detail
