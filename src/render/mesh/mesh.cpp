// For each item, triangle_source.hpp finds triangles and vertex_kernel.hpp writes them here.

#include <anima/render/mesh.hpp>

#include <algorithm>
#include <vector>

#include "render/list/traversal.hpp"
#include "render/mesh/triangle_source.hpp"

namespace anima {
namespace detail {
namespace {

constexpr float max_feather = 1024;
/// 96 MB and 192 MB. A list that needs more is built more coarsely.
constexpr std::size_t max_vertices = 8'000'000;
constexpr std::size_t max_indices = 48'000'000;
constexpr int max_coarseness = 3;
/// So many items are prepared together, and their triangles are fetched so many items ahead.
/// Against one item at a time, this took a thousand figures from 12.6 ms to 8.5 ms on a busy Zen 3.
constexpr std::size_t batch_size = 64;
constexpr std::size_t lookahead = 2;

/// An array that is filled anew in each build, and never shrinks.
template <class Value>
class Output {
 public:
  void clear() { size_ = 0; }
  [[nodiscard]] std::span<const Value> values() const { return {room_.data(), size_}; }
  [[nodiscard]] std::size_t size() const { return size_; }

  /// Adds `count` values, and returns where they go. There is room for a block more.
  Value* append(std::size_t count, std::size_t limit) {
    const std::size_t needed = size_ + count + block_size;
    if (needed > room_.size()) {
      // The last step is a long one, so that two arrays near the limit are never held together.
      std::vector<Value> larger(3 * needed > limit ? limit + block_size : 2 * needed);
      std::copy_n(room_.begin(), size_, larger.begin());
      room_.swap(larger);
    }
    size_ += count;
    return &room_[size_ - count];
  }

 private:
  std::vector<Value> room_;
  std::size_t size_ = 0;
};

}  // namespace

struct MeshState {
 public:
  void build(const DrawList& list, const Bounds& clip, float feather) {
    source_.begin_build(list.items().size());
    for (int coarseness = 0; coarseness <= max_coarseness; ++coarseness) {
      vertices.clear();
      indices.clear();
      if (add_all(list, clip, {feather, coarseness})) break;
    }
    source_.end_build();
  }

  Output<Vertex> vertices;
  Output<std::uint32_t> indices;

 private:
  /// These three are false if an item would take the mesh past its limits.
  bool add_all(const DrawList& list, const Bounds& clip, const MeshQuality& quality) {
    bool fits = true;
    batch_.clear();
    for_each_painted(list, [&](const DrawItem& item) {
      if (!fits || !may_touch(item, clip)) return;
      batch_.emplace_back(item);
      if (batch_.size() == batch_size) fits = add_batch(clip, quality);
    });
    return fits && add_batch(clip, quality);
  }

  bool add_batch(const Bounds& clip, const MeshQuality& quality) {
    source_.prepare(batch_, quality);
    for (std::size_t i = 0; i < std::min(lookahead, batch_.size()); ++i)
      source_.prefetch(batch_[i]);
    for (std::size_t i = 0; i < batch_.size(); ++i) {
      if (i + lookahead < batch_.size()) source_.prefetch(batch_[i + lookahead]);
      if (!add(batch_[i], clip, quality)) return false;
    }
    batch_.clear();
    return true;
  }

  bool add(Lookup& lookup, const Bounds& clip, const MeshQuality& quality) {
    if (lookup.paint.kind == Paint::Kind::invisible) return true;
    const auto [triangles, transform] = source_.triangles_of(lookup, clip, quality);
    if (vertices.size() + triangles.vertex_count > max_vertices ||
        indices.size() + triangles.index_count > max_indices) {
      return false;
    }
    const auto first_vertex = static_cast<std::uint32_t>(vertices.size());
    kernel_(triangles, transform, lookup.paint,
            {vertices.append(triangles.vertex_count, max_vertices),
             indices.append(triangles.index_count, max_indices), first_vertex});
    return true;
  }

  TriangleSource source_;
  std::vector<Lookup> batch_;
  VertexKernel kernel_ = best_vertex_kernel();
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
  return state_ ? state_->vertices.values() : std::span<const Vertex>();
}

std::span<const std::uint32_t> Mesh::indices() const {
  return state_ ? state_->indices.values() : std::span<const std::uint32_t>();
}

}  // namespace anima
