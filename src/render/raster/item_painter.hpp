#pragma once

// The rasteriser's work for one item, in 32 bits or in greys: it makes the `Paint`, and hands a
// `Glow` or the `Placer`'s contours to a kernel.

#include <anima/render/rasterizer.hpp>

#include <span>
#include <utility>

#include "render/kernels/fill_kernel.hpp"

namespace anima::detail {

/// Draws one item in the rows of a canvas.
class ItemPainter {
 public:
  ItemPainter(PixelOrder order, const FillKernels& kernels, Placer& placer, FillScratch& scratch)
      : order_(order), kernels_(kernels), placer_(placer), scratch_(scratch) {}

  /// For an item that `may_touch` accepted.
  void paint(const DrawItem& item, const Canvas& canvas);

  // The two steps of that, for a paint that is not the item's own.

  /// Puts channels where the canvas has them.
  void adapt(std::span<Color> colors, const Canvas& canvas) const {
    if (canvas.grey) {
      // Rec. 709's weights. They are linear, so a gradient's greys are those of its colours.
      for (Color& c : colors) c.g = 0.2126F * c.r + 0.7152F * c.g + 0.0722F * c.b;
    } else if (order_ == PixelOrder::bgra) {
      for (Color& c : colors) std::swap(c.r, c.b);
    }
  }

  void fill(const DrawItem& item, const Paint& paint, const Canvas& canvas) {
    // The whole surface is the clip box, so that a band changes nothing.
    const PixelBox surface{0, 0, canvas.band.right, canvas.height};
    const Contours contours = placer_.place(item, {.clip = surface.bounds(), .may_cross = true});
    kernels_.fill(contours, paint, canvas, scratch_);
  }

 private:
  PixelOrder order_;
  FillKernels kernels_;
  Placer& placer_;
  FillScratch& scratch_;
  const Outline* known_disc_ = nullptr;
};

}  // namespace anima::detail
