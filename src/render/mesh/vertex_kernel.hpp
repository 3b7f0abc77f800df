#pragma once

// The last step of building a mesh, and the only one that touches every vertex in every frame.

#include <anima/render/mesh.hpp>

#include "render/mesh/tessellation.hpp"
#include "render/raster/paint.hpp"

namespace anima::detail {

/// Takes a tessellation's vertices to the list's pixels.
struct VertexTransform {
  Affine position{};
  /// What a vertex's fringe direction adds to that. Its shift is not used.
  Affine fringe{0, 0, 0, 0};
};

/// Where an item's triangles go. Both arrays have room for whole blocks.
struct MeshCursor {
  Vertex* vertices = nullptr;
  std::uint32_t* indices = nullptr;
  /// The index of `vertices[0]`.
  std::uint32_t first_vertex = 0;
};

/// Transforms and colours the vertices, and offsets the indices.
void write_triangles_plain(const Tessellation& from, const VertexTransform& transform,
                           const Paint& paint, const MeshCursor& to);

using VertexKernel = decltype(&write_triangles_plain);

/// The fastest that this processor runs.
[[nodiscard]] VertexKernel best_vertex_kernel();

}  // namespace anima::detail
