// A list is written by mesh_writer.hpp, through effects/ in a build that has masks.

#include <anima/render/mesh.hpp>

#include <algorithm>
#include <vector>

#include "render/mesh/mesh_writer.hpp"
#ifndef ANIMA_WITHOUT_MASKS
#include "render/mesh/effects/mesh_effects.hpp"
#endif

namespace anima {
namespace detail {
namespace {

constexpr float max_feather = 1024;
constexpr int max_coarseness = 3;

}  // namespace

struct MeshState {
  void build(const DrawList& list, const Bounds& clip, float feather) {
    writer.source.begin_build(list.items().size());
    for (int coarseness = 0; coarseness <= max_coarseness; ++coarseness) {
      writer.begin(clip, {feather, coarseness});
      write(list);
      if (writer.fits()) break;
    }
    writer.source.end_build();
  }

  MeshWriter writer;

#ifdef ANIMA_WITHOUT_MASKS
  void write(const DrawList& list) {
    writer.add(list.items());
    whole.index_count = static_cast<std::uint32_t>(writer.indices.size());
  }
  [[nodiscard]] std::span<const MeshBatch> batches() const {
    return {&whole, whole.index_count > 0 ? 1U : 0U};
  }

  MeshBatch whole;
#else
  void write(const DrawList& list) { effects.write(list, writer, runs); }
  [[nodiscard]] std::span<const MeshBatch> batches() const { return runs; }

  MeshEffects effects;
  std::vector<MeshBatch> runs;
#endif
};

}  // namespace detail

Mesh::Mesh() = default;
Mesh::Mesh(Mesh&& other) noexcept = default;
Mesh& Mesh::operator=(Mesh&& other) noexcept = default;
Mesh::~Mesh() = default;

void Mesh::build(const DrawList& list, const MeshOptions& options) {
  using namespace detail;
  if (!state_) state_ = std::make_unique<MeshState>();
  const float width = confine(options.feather, 0, max_feather);
  const auto within = [](Vec2 p) {
    return Vec2{confine(p.x, -max_surface_side, max_surface_side),
                confine(p.y, -max_surface_side, max_surface_side)};
  };
  // The fringe of a clipped edge stays out of view.
  const Vec2 margin{width + 1, width + 1};
  state_->build(list, {within(options.clip.min - margin), within(options.clip.max + margin)},
                width);
}

std::span<const Vertex> Mesh::vertices() const {
  return state_ ? state_->writer.vertices.values() : std::span<const Vertex>();
}

std::span<const std::uint32_t> Mesh::indices() const {
  return state_ ? state_->writer.indices.values() : std::span<const std::uint32_t>();
}

std::span<const MeshBatch> Mesh::batches() const {
  return state_ ? state_->batches() : std::span<const MeshBatch>();
}

}  // namespace anima
