#include "render/raster/item_painter.hpp"

#include <utility>

namespace anima::detail {

void ItemPainter::paint(const DrawItem& item, const Canvas& canvas) {
  Paint paint(item);
  if (paint.kind == Paint::Kind::invisible) return;
  if (canvas.grey) {
    // Rec. 709's weights. They are linear, so a gradient's greys are those of its colours.
    for (Color& stop : paint.stops) stop.g = 0.2126F * stop.r + 0.7152F * stop.g + 0.0722F * stop.b;
  } else if (order_ == PixelOrder::bgra) {
    for (Color& stop : paint.stops) std::swap(stop.r, stop.b);
  }
  if (Glow::suits(paint) && (item.outline == known_disc_ || Glow::is_disc(*item.outline))) {
    known_disc_ = item.outline;
    kernels_.glow(Glow(item), paint, canvas);
    return;
  }
  // The whole surface is the clip box, so that a band changes nothing.
  const PixelBox surface{0, 0, canvas.band.right, canvas.height};
  const Contours contours = placer_.place(item, {.clip = surface.bounds(), .may_cross = true});
  kernels_.fill(contours, paint, canvas, scratch_);
}

}  // namespace anima::detail
