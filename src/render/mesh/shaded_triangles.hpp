#pragma once

#include <anima/render/mesh.hpp>

#include <array>
#include <cstdint>
#include <vector>

#include "render/raster/paint.hpp"

namespace anima::detail {

/// Collects triangles, and cuts them until colours at their corners are enough to show a gradient.
/// Whether and where a side is cut depends on that side alone, so neighbours stay joined.
class ShadedTriangles {
 public:
  void clear();

  /// Starts an item. `paint` must outlive its triangles' adding, and `pixel` is a pixel's size.
  void begin(const Paint& paint, float pixel);
  /// Returns its number within the item; they count from 0.
  std::uint32_t add_point(Vec2 at, float coverage);
  void add_triangle(std::uint32_t a, std::uint32_t b, std::uint32_t c);

  [[nodiscard]] std::span<const Vertex> vertices() const { return vertices_; }
  [[nodiscard]] std::span<const std::uint32_t> indices() const { return indices_; }

 private:
  using Triangle = std::array<std::uint32_t, 3>;

  struct Point {
    Vec2 at;
    float coverage = 0;
    /// Along the gradient.
    float position = 0;
  };

  std::uint32_t add(const Point& point);
  [[nodiscard]] Point between(std::uint32_t a, std::uint32_t b, float share) const;
  [[nodiscard]] float length_if_bent(std::uint32_t a, std::uint32_t b) const;
  void refine(const Triangle& triangle, int depth);
  void slice(const Triangle& triangle);
  void emit(const Triangle& triangle);

  std::vector<Vertex> vertices_;
  std::vector<std::uint32_t> indices_;
  /// The present item's, which end `vertices_`.
  std::vector<Point> points_;
  const Paint* paint_ = nullptr;
  float pixel_ = 1;
  /// How far a position may be off before it shows.
  float tolerance_ = 0;
};

}  // namespace anima::detail
