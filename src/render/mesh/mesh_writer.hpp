#pragma once

// Fills a mesh's two arrays. For each item, triangle_source.hpp finds triangles and
// vertex_kernel.hpp writes them here.

#include <anima/render/mesh.hpp>

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

#include "core/spans.hpp"
#include "render/mesh/triangle_source.hpp"

namespace anima::detail {

/// An array that is filled anew in each build, and never shrinks.
template <class Value>
class MeshArray {
 public:
  void clear() { size_ = 0; }
  [[nodiscard]] std::span<Value> values() { return {room_.data(), size_}; }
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

class MeshWriter {
 public:
  /// Empties the arrays.
  void begin(const Bounds& clip, const MeshQuality& quality) {
    vertices.clear();
    indices.clear();
    clip_ = clip;
    quality_ = quality;
    fits_ = true;
  }

  [[nodiscard]] const Bounds& clip() const { return clip_; }
  [[nodiscard]] const MeshQuality& quality() const { return quality_; }
  /// False once something would have taken the mesh past its limits. Nothing more is then added.
  [[nodiscard]] bool fits() const { return fits_; }

  void add(std::span<const DrawItem> items) {
    while (fits_ && !items.empty()) {
      batch_.clear();
      for (; !items.empty() && batch_.size() < batch_size; items = items.subspan(1)) {
        if (may_touch(items.front(), clip_)) batch_.emplace_back(items.front());
      }
      add_batch();
    }
  }

  void add(const PlacedTriangles& placed, const Paint& paint) {
    const Tessellation& triangles = placed.tessellation;
    if (!has_room(triangles.vertex_count, triangles.index_count)) return;
    const auto first_vertex = static_cast<std::uint32_t>(vertices.size());
    kernel_(triangles, placed.transform, paint,
            {vertices.append(triangles.vertex_count, max_vertices),
             indices.append(triangles.index_count, max_indices), first_vertex});
  }

  /// The indices count from the first of these vertices.
  void add(std::span<const Vertex> made, std::span<const std::uint32_t> corners) {
    if (!has_room(made.size(), corners.size())) return;
    const auto first = static_cast<std::uint32_t>(vertices.size());
    spans::copy(made, vertices.append(made.size(), max_vertices));
    spans::transform(corners, indices.append(corners.size(), max_indices),
                     [&](std::uint32_t corner) { return first + corner; });
  }

  TriangleSource source;
  MeshArray<Vertex> vertices;
  MeshArray<std::uint32_t> indices;

 private:
  /// 96 MB and 192 MB. A list that needs more is built more coarsely.
  static constexpr std::size_t max_vertices = 8'000'000;
  static constexpr std::size_t max_indices = 48'000'000;
  /// So many items are prepared together, and their triangles are fetched so many items ahead.
  /// Against one at a time, this took a thousand figures from 12.6 ms to 8.5 ms on a busy Zen 3.
  static constexpr std::size_t batch_size = 64;
  static constexpr std::size_t lookahead = 2;

  bool has_room(std::size_t vertex_count, std::size_t index_count) {
    fits_ = fits_ && vertices.size() + vertex_count <= max_vertices &&
            indices.size() + index_count <= max_indices;
    return fits_;
  }

  void add_batch() {
    source.prepare(batch_, quality_);
    for (std::size_t i = 0; i < std::min(lookahead, batch_.size()); ++i) source.prefetch(batch_[i]);
    for (std::size_t i = 0; i < batch_.size() && fits_; ++i) {
      if (i + lookahead < batch_.size()) source.prefetch(batch_[i + lookahead]);
      Lookup& lookup = batch_[i];
      if (lookup.paint.kind == Paint::Kind::invisible) continue;
      add(source.triangles_of(lookup, clip_, quality_), lookup.paint);
    }
  }

  Bounds clip_;
  MeshQuality quality_;
  bool fits_ = true;
  std::vector<Lookup> batch_;
  VertexKernel kernel_ = best_vertex_kernel();
};

}  // namespace anima::detail
