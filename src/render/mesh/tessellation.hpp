#pragma once

// One item's triangles, without its place or its colours. The tessellator makes them, the cache
// keeps them, and each frame the vertex kernel writes them into the mesh.

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

namespace anima::detail {

/// Vertices and indices are padded to a multiple of this, so that a kernel has no remainder.
inline constexpr std::size_t block_size = 8;

[[nodiscard]] constexpr std::size_t blocks_for(std::size_t count) {
  return (count + block_size - 1) / block_size;
}

/// A few vertices, laid out for SIMD.
struct VertexBlock {
  using Lanes = std::array<float, block_size>;

  /// In pixels, under the matrix that the outline was tessellated for.
  Lanes x;
  Lanes y;
  /// The fringe direction: the part of that position which leads away from the outline's edge.
  Lanes fringe_x;
  Lanes fringe_y;
  /// Multiplies alpha.
  Lanes coverage;
  /// How many stops along the gradient it lies, from 0 to the last stop.
  Lanes stop;
};

/// It borrows its arrays.
struct Tessellation {
  const VertexBlock* blocks = nullptr;
  /// Three for each triangle, counted from this item's first vertex.
  const std::uint32_t* indices = nullptr;
  std::uint32_t vertex_count = 0;
  std::uint32_t index_count = 0;
  /// The fringe can keep its width while the shape is scaled, and no triangle turns over. If not,
  /// the fringe has to be scaled with the shape.
  bool adjustable_fringe = true;
};

}  // namespace anima::detail
