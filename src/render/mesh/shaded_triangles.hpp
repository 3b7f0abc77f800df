#pragma once

// The tessellator's last step: a GPU mixes colours evenly across a triangle, so triangles are cut
// wherever an item's gradient is not even.

#include <cstdint>
#include <vector>

#include "render/mesh/ear_clipper.hpp"
#include "render/mesh/tessellation.hpp"
#include "render/raster/paint.hpp"

namespace anima::detail {

/// Collects one item's triangles, and cuts them until colours at their corners are enough to show
/// its gradient. Whether and where a side is cut depends on that side alone, and its neighbour
/// shares the cut, so they stay joined.
class ShadedTriangles {
 public:
  struct Point {
    Vec2 at{};
    /// As in `VertexBlock`.
    Vec2 fringe{};
    float coverage = 0;
    /// Along the gradient, and not yet confined to its stops.
    float stop = 0;
  };

  /// Starts an item. `paint` must last until `finish`. A place on its gradient may be off by
  /// `stop_error` stops, or by a fraction of a pixel, whose size is `pixel`.
  void begin(const Paint& paint, float pixel, float stop_error);

  /// These two return the point's number; they count from 0. The first works out its `stop`.
  std::uint32_t add_point(Vec2 at, Vec2 fringe, float coverage);
  std::uint32_t add(const Point& point);

  void add_triangle(std::uint32_t a, std::uint32_t b, std::uint32_t c);
  /// For a triangle across which the gradient is known to be even.
  void add_whole(const Triangle& triangle);

  /// Valid until the next `begin`.
  [[nodiscard]] Tessellation finish();

 private:
  /// A point, and its place in the lists of the cuts that have been made.
  struct Entry {
    Point point;
    /// If it cuts a side: the lower number of that side's two ends.
    std::uint32_t lower_end = 0;
    /// The latest cut of a side whose higher end this is, and the cut before this one in such a
    /// list. Point 0 is never a cut, so 0 ends a list.
    std::uint32_t last_cut = 0;
    std::uint32_t earlier_cut = 0;
  };

  [[nodiscard]] const Point& point(std::uint32_t number) const { return entries_[number].point; }
  std::uint32_t cut(std::uint32_t a, std::uint32_t b, float share, float stop);
  [[nodiscard]] float length_if_bent(std::uint32_t a, std::uint32_t b) const;
  void refine(const Triangle& triangle, int depth);
  void slice(const Triangle& triangle);

  std::vector<Entry> entries_;
  std::vector<std::uint32_t> indices_;
  std::vector<VertexBlock> blocks_;
  const Paint* paint_ = nullptr;
  float pixel_ = 1;
  /// In stops.
  float tolerance_ = 0;
};

}  // namespace anima::detail
