#pragma once

// A mesh has no stencil, so masks cut the outlines themselves, before those become triangles.

#include <cstddef>
#include <vector>

#include "render/geometry/placer.hpp"
#include "render/layers/mask_cover.hpp"

namespace anima::detail {

/// Keeps what the open masks hide, as contours that run anticlockwise around it. Put with an item's
/// own clockwise contours, they leave a positive winding just where the item shows.
class MaskCutter {
 public:
  /// Starts a build, with no mask open.
  void begin(const Placer::Options& options);
  void push(const DrawStep& mask);
  void pop() { open_.pop_back(); }

  /// How the open masks together show a box.
  [[nodiscard]] MaskCover cover_of(const Bounds& box) const;
  /// What they show of an item that `may_touch` accepted. It is valid until the next call.
  [[nodiscard]] Contours cut(const DrawItem& item);

 private:
  struct Open {
    const DrawStep* mask = nullptr;
    /// How many contours of `hidden_` there are up to the end of this mask's.
    std::size_t contours = 0;
  };

  void hide(const DrawStep& mask);
  /// Adds contours that do not cross and that enclose the item, running the given way around it.
  void append(const DrawItem& item, bool clockwise, Polygons& to);
  /// Leaves only the border of what has a positive winding.
  void resolve(Polygons& polygons);

  Placer::Options options_;
  std::vector<Open> open_;
  /// So many of the open masks are in `hidden_`. The rest have cut nothing yet.
  std::size_t ready_ = 0;
  Polygons hidden_;
  Polygons work_;
  Placer placer_;
  Trapezoids trapezoids_;
};

}  // namespace anima::detail
