#pragma once

// The rasteriser's work for one item, in 32 bits or in greys: it makes the `Paint`, and hands a
// `Glow` or the `Placer`'s contours to a kernel.

#include <anima/render/rasterizer.hpp>

#include "render/kernels/fill_kernel.hpp"

namespace anima::detail {

/// Draws one item in the rows of a canvas.
class ItemPainter {
 public:
  ItemPainter(PixelOrder order, const FillKernels& kernels, Placer& placer, FillScratch& scratch)
      : order_(order), kernels_(kernels), placer_(placer), scratch_(scratch) {}

  /// For an item that `may_touch` accepted.
  void paint(const DrawItem& item, const Canvas& canvas);

 private:
  PixelOrder order_;
  FillKernels kernels_;
  Placer& placer_;
  FillScratch& scratch_;
  const Outline* known_disc_ = nullptr;
};

}  // namespace anima::detail
