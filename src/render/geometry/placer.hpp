#pragma once

#include <anima/render/draw_list.hpp>

#include "render/geometry/polygons.hpp"
#include "render/geometry/trapezoids.hpp"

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

/// Whether an item might touch `box`. One with no outline or a matrix that is not finite does not.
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
  };

  /// For an item that `may_touch` accepted. The result is valid until the next call.
  [[nodiscard]] Contours place(const DrawItem& item, const Options& options);

 private:
  Polygons fine_;
  Polygons placed_;
  Trapezoids trapezoids_;
};

}  // namespace anima::detail
