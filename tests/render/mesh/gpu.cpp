#include "render/mesh/gpu.hpp"

#include <algorithm>
#include <cmath>

namespace anima::testing {
namespace {

using Triangle = std::array<Vertex, 3>;

double snapped(float value) { return std::round(value * 256.0) / 256; }

/// Twice the area of the triangle that `p` makes with the side opposite a corner.
double weight(const Triangle& triangle, std::size_t corner, Vec2 p) {
  const Vec2 a = triangle[(corner + 1) % 3].position;
  const Vec2 b = triangle[(corner + 2) % 3].position;
  const double dx = snapped(b.x) - snapped(a.x);
  const double dy = snapped(b.y) - snapped(a.y);
  const double area = dx * (snapped(p.y) - snapped(a.y)) - dy * (snapped(p.x) - snapped(a.x));
  const bool owns_side = dy < 0 || (dy == 0 && dx > 0);
  return area == 0 && !owns_side ? -1e-9 : area;
}

/// By the factors in docs/drawing.md, in levels of 255.
double blended_color(BlendMode blend, double source, double alpha, double old) {
  if (blend == BlendMode::add) return source * alpha + old;
  if (blend == BlendMode::multiply) return source * old / 255 + old * (1 - alpha);
  if (blend == BlendMode::screen) return source + old * (1 - source / 255);
  return source * alpha + old * (1 - alpha);
}

void shade(const Triangle& triangle, BlendMode blend, Vec2 centre, std::uint32_t& pixel) {
  const double whole = weight(triangle, 0, triangle[0].position);
  std::array<double, 4> color{};
  for (std::size_t corner = 0; corner < 3; ++corner) {
    const double share = weight(triangle, corner, centre) / whole;
    if (share < 0) return;
    for (std::size_t i = 0; i < 4; ++i) color[i] += share * triangle[corner].color[i];
  }
  const std::array<double, 4> bgra{color[2], color[1], color[0], color[3]};
  const double alpha = color[3] / 255;
  std::uint32_t blended = 0;
  for (std::size_t i = 0; i < 4; ++i) {
    const double old = pixel >> 8 * i & 255;
    const double level = i < 3 ? blended_color(blend, bgra[i], alpha, old)
                               : color[3] + old * (blend == BlendMode::add ? 1 : 1 - alpha);
    blended |= static_cast<std::uint32_t>(std::lround(std::min(level, 255.0))) << 8 * i;
  }
  pixel = blended;
}

void draw(Triangle triangle, BlendMode blend, Picture& picture) {
  if (weight(triangle, 0, triangle[0].position) < 0) std::swap(triangle[1], triangle[2]);
  if (weight(triangle, 0, triangle[0].position) <= 0) return;
  const auto& [a, b, c] = triangle;
  const auto [left, right] = std::minmax({a.position.x, b.position.x, c.position.x});
  const auto [top, bottom] = std::minmax({a.position.y, b.position.y, c.position.y});
  const int last_x = std::min(static_cast<int>(right), picture.width - 1);
  const int last_y = std::min(static_cast<int>(bottom), picture.height - 1);
  for (int y = std::max(static_cast<int>(top), 0); y <= last_y; ++y) {
    for (int x = std::max(static_cast<int>(left), 0); x <= last_x; ++x) {
      const Vec2 centre{static_cast<float>(x) + 0.5F, static_cast<float>(y) + 0.5F};
      shade(triangle, blend, centre, picture.pixels[y * picture.width + x]);
    }
  }
}

}  // namespace

Picture drawn_as_by_gpu(const Mesh& mesh, Picture ground) {
  for (const MeshBatch& batch : mesh.batches()) {
    for (std::size_t i = batch.first_index; i < batch.first_index + batch.index_count; i += 3) {
      const auto vertex = [&](std::size_t k) { return mesh.vertices()[mesh.indices()[i + k]]; };
      draw({vertex(0), vertex(1), vertex(2)}, batch.blend, ground);
    }
  }
  return ground;
}

}  // namespace anima::testing
