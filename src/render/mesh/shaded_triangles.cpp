#include "render/mesh/shaded_triangles.hpp"

#include <algorithm>
#include <cmath>

namespace anima::detail {
namespace {

/// In pixels: a ring of a radial gradient need be no rounder than the outline's own edge.
constexpr float max_ring_error = 0.25F;
constexpr int max_halvings = 16;
/// An item with this many points is halved no further.
constexpr std::size_t max_points = 50'000;

}  // namespace

void ShadedTriangles::begin(const Paint& paint, float pixel, float stop_error) {
  entries_.clear();
  indices_.clear();
  paint_ = &paint;
  pixel_ = pixel;
  const Affine& m = paint.to_gradient;
  const float stops_per_pixel = std::sqrt(std::abs(m.a * m.d - m.b * m.c)) * pixel;
  tolerance_ = std::max(stop_error, max_ring_error * stops_per_pixel);
}

std::uint32_t ShadedTriangles::add_point(Vec2 at, Vec2 fringe, float coverage) {
  return add({at, fringe, coverage, paint_->position(at)});
}

std::uint32_t ShadedTriangles::add(const Point& point) {
  entries_.push_back({point});
  return static_cast<std::uint32_t>(entries_.size() - 1);
}

void ShadedTriangles::add_triangle(std::uint32_t a, std::uint32_t b, std::uint32_t c) {
  if (a == b || b == c || c == a) return;
  if (paint_->kind == Paint::Kind::radial) {
    refine({a, b, c}, 0);
  } else {
    slice({a, b, c});
  }
}

void ShadedTriangles::add_whole(const Triangle& triangle) {
  for (const std::uint32_t corner : triangle) indices_.push_back(corner);
}

/// The point at `share` of the way from `a` to `b`, which lies at `stop` on the gradient.
std::uint32_t ShadedTriangles::cut(std::uint32_t a, std::uint32_t b, float share, float stop) {
  const auto [lower, higher] = std::minmax(a, b);
  for (std::uint32_t i = entries_[higher].last_cut; i != 0; i = entries_[i].earlier_cut) {
    if (entries_[i].lower_end == lower && point(i).stop == stop) return i;
  }
  const Point p = point(a);
  const Point q = point(b);
  const float rest = 1 - share;
  const std::uint32_t made = add({p.at * rest + q.at * share, p.fringe * rest + q.fringe * share,
                                  p.coverage * rest + q.coverage * share, stop});
  entries_[made].lower_end = lower;
  entries_[made].earlier_cut = entries_[higher].last_cut;
  entries_[higher].last_cut = made;
  return made;
}

/// A side's squared length if the gradient is too far from even along it, and otherwise 0.
float ShadedTriangles::length_if_bent(std::uint32_t a, std::uint32_t b) const {
  const Point& p = point(a);
  const Point& q = point(b);
  const float length = dot(q.at - p.at, q.at - p.at);
  if (length < pixel_ * pixel_) return 0;
  const float error = (p.stop + q.stop) / 2 - paint_->position((p.at + q.at) / 2);
  return error > tolerance_ ? length : 0;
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
  if (longest == 0 || depth == max_halvings || entries_.size() > max_points) {
    slice(triangle);
    return;
  }
  const std::uint32_t a = triangle[worst];
  const std::uint32_t b = triangle[(worst + 1) % 3];
  const std::uint32_t c = triangle[(worst + 2) % 3];
  const std::uint32_t middle = cut(a, b, 0.5F, paint_->position((point(a).at + point(b).at) / 2));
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
      if (point(low).stop > point(high).stop) std::swap(low, high);
      const float below = level - point(low).stop;
      const float above = point(high).stop - level;
      if (!(below > 0 && above > 0)) continue;
      const std::uint32_t crossing = cut(low, high, confine(below / (below + above), 0, 1), level);
      slice({low, crossing, triangle[(i + 2) % 3]});
      slice({crossing, high, triangle[(i + 2) % 3]});
      return;
    }
  }
  add_whole(triangle);
}

Tessellation ShadedTriangles::finish() {
  const auto vertex_count = static_cast<std::uint32_t>(entries_.size());
  const auto index_count = static_cast<std::uint32_t>(indices_.size());
  while (indices_.size() % block_size != 0) indices_.push_back(0);
  blocks_.clear();
  for (std::uint32_t i = 0; i < vertex_count; ++i) {
    const std::size_t lane = i % block_size;
    if (lane == 0) blocks_.push_back({});
    VertexBlock& block = blocks_.back();
    const auto& [at, fringe, coverage, stop] = point(i);
    block.x[lane] = at.x;
    block.y[lane] = at.y;
    block.fringe_x[lane] = fringe.x;
    block.fringe_y[lane] = fringe.y;
    block.coverage[lane] = coverage;
    block.stop[lane] = confine(stop, 0, static_cast<float>(paint_->last));
  }
  return {blocks_.data(), indices_.data(), vertex_count, index_count};
}

}  // namespace anima::detail
