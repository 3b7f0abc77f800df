#include "render/mesh/vertex_kernel.hpp"

namespace anima::detail {

void write_triangles_plain(const Tessellation& from, const VertexTransform& transform,
                           const Paint& paint, const MeshCursor& to) {
  const Affine& f = transform.fringe;
  for (std::size_t i = 0; i < from.vertex_count; ++i) {
    const VertexBlock& block = from.blocks[i / block_size];
    const std::size_t lane = i % block_size;
    const Vec2 out{block.fringe_x[lane], block.fringe_y[lane]};
    const Vec2 at = transform.position * Vec2{block.x[lane], block.y[lane]};
    const Color color = paint.color_at(block.stop[lane]);
    to.vertices[i] = {at + Vec2{f.a * out.x + f.c * out.y, f.b * out.x + f.d * out.y},
                      {to_level(color.r), to_level(color.g), to_level(color.b),
                       to_level(color.a * block.coverage[lane])}};
  }
  for (std::size_t i = 0; i < from.index_count; ++i) {
    to.indices[i] = from.indices[i] + to.first_vertex;
  }
}

#ifndef ANIMA_HAS_HIGHWAY
VertexKernel best_vertex_kernel() { return write_triangles_plain; }
#endif

}  // namespace anima::detail
