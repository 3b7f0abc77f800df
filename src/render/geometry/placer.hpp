#pragma once

// The step from an item to polygons that can be filled. Both rasterisers and the mesh begin here.

#include <anima/render/draw_list.hpp>

#include "render/geometry/polygons.hpp"
#include "shape/untangle/trapezoids.hpp"
#include "shape/untangle/untangler.hpp"

namespace anima::detail {

/// Contours that are ready to fill: under `matrix` they are in pixels, and within the clip box.
struct Contours {
  std::span<const Vec2> points;
  std::span<const std::uint32_t> ends;
  Affine matrix{};
  /// They do not cross, and wind once around what they enclose, so `rule` does not matter.
  bool simple = true;
  FillRule rule = FillRule::nonzero;
};

/// A box that holds `bounds` under `m`. Its sides are not numbers if the sums overflow.
[[nodiscard]] Bounds box_under(const Bounds& bounds, const Affine& m);

/// Whether two boxes share no area. One that is not a number may share some.
[[nodiscard]] inline bool lie_apart(const Bounds& a, const Bounds& b) {
  return a.max.x <= b.min.x || a.max.y <= b.min.y || a.min.x >= b.max.x || a.min.y >= b.max.y;
}

/// Whether an item might touch `box`. One that is not painted does not.
[[nodiscard]] bool may_touch(const DrawItem& item, const Bounds& box);

/// Takes outlines to pixels: fine enough for their size, clipped, and untangled if they cross.
class Placer {
 public:
  struct Options {
    Bounds clip{};
    /// The size of a pixel.
    float pixel = 1;
    /// A tangle that needs a coarser step than this is left as it is.
    float coarsest_step = 1.F / 32;
    /// The caller can fill contours that cross, so only an `exact` outline is untangled.
    bool may_cross = false;
  };

  /// For an item that `may_touch` accepted. The result is valid until the next call.
  [[nodiscard]] Contours place(const DrawItem& item, const Options& options);

 private:
  /// The polygons that suit the size of the item, in the units of its outline.
  [[nodiscard]] Contours choose_detail(const DrawItem& item, float pixel);

  Polygons fine_;
  Polygons untangled_;
  Polygons placed_;
  Untangler untangler_;
  Trapezoids trapezoids_;
};

}  // namespace anima::detail
