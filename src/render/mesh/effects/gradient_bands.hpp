#pragma once

// Colours an item's triangles with a gradient of any stops. Each triangle is cut into the bands
// between stops, and a band has its own vertices, so that a hard stop stays hard.

#include <anima/render/mesh.hpp>

#include <cstdint>
#include <span>
#include <vector>

#include "render/layers/placed_paint.hpp"
#include "render/mesh/tessellation.hpp"

namespace anima::detail {

class GradientBands {
 public:
  /// The triangles are in the list's pixels, and so small that the gradient's offset is even across
  /// each. With `premultiplied`, bands are made narrow enough for such colours to be mixed.
  void cut(const Tessellation& triangles, const PlacedPaint& paint, bool premultiplied);

  /// Straight colours, and indices that count from the first of these vertices.
  [[nodiscard]] std::span<const Vertex> vertices() const { return vertices_; }
  [[nodiscard]] std::span<const std::uint32_t> indices() const { return indices_; }

 private:
  struct Corner {
    Vec2 at;
    float coverage = 0;
    float offset = 0;
  };

  /// A corner of the given triangles, and the vertex that it last became.
  struct Shared {
    Corner corner;
    std::uint32_t band = ~0U;
    std::uint32_t vertex = 0;
  };

  /// Band i lies between stops i - 1 and i, so the first and the last go on for ever.
  void choose_stops(const PlacedPaint& paint, bool premultiplied);
  void add_piece(const std::uint32_t* triangle, std::uint32_t band);
  std::uint32_t add_vertex(const Corner& corner, std::uint32_t band);

  std::vector<GradientStop> stops_;
  std::vector<Shared> corners_;
  std::vector<Vertex> vertices_;
  std::vector<std::uint32_t> indices_;
};

}  // namespace anima::detail
