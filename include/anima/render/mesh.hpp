#pragma once

// From a draw list to triangles. It makes no GPU call: the game uploads and draws them.

#include <anima/render/draw_list.hpp>

#include <array>
#include <cstdint>
#include <memory>
#include <span>

namespace anima {

namespace detail {
struct MeshState;
}  // namespace detail

struct Vertex {
  /// In the list's own coordinates, where a pixel's centre lies at a half.
  Vec2 position{};
  /// Straight (not premultiplied) red, green, blue and alpha.
  std::array<std::uint8_t, 4> color{};
};

/// A run of triangles that share a blend. Colours are premultiplied in `multiply` and `screen`.
struct MeshBatch {
  BlendMode blend = BlendMode::normal;
  std::uint32_t first_index = 0;
  std::uint32_t index_count = 0;
};

struct MeshOptions {
  /// What lies outside this box may be left out. Pass the view, and nothing unseen is built.
  Bounds clip{{-16384, -16384}, {16384, 16384}};
  /// The width over which an edge fades: one pixel of the screen, so 0.5 if the list is shown at
  /// twice its size. 0 gives hard edges, for a target that is multisampled.
  float feather = 1;
};

/// A list as coloured triangles, for any GPU API. Draw them in order with no texture, no culling
/// and ordinary alpha blending, or by `batches` if the list has blends. Keep one and `build` it
/// each frame: it keeps its memory, and each outline's triangles.
class Mesh {
 public:
  Mesh();
  Mesh(Mesh&& other) noexcept;
  Mesh& operator=(Mesh&& other) noexcept;
  ~Mesh();

  /// Replaces the triangles, and so ends the life of earlier spans. A list that needs more than
  /// 8,000,000 vertices or 16,000,000 triangles is cut more coarsely, and at last cut short.
  void build(const DrawList& list, const MeshOptions& options = {});

  [[nodiscard]] std::span<const Vertex> vertices() const;
  /// Three for each triangle.
  [[nodiscard]] std::span<const std::uint32_t> indices() const;
  /// All of the indices, in order. docs/drawing.md gives each blend's factors.
  [[nodiscard]] std::span<const MeshBatch> batches() const;

 private:
  std::unique_ptr<detail::MeshState> state_;
};

}  // namespace anima
