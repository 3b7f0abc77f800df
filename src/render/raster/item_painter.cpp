#include "render/raster/item_painter.hpp"

#include <utility>

namespace anima::detail {

void ItemPainter::paint(const DrawItem& item, const Canvas& canvas) {
  Paint paint(item);
  if (paint.kind == Paint::Kind::invisible) return;
  if (order_ == PixelOrder::bgra) {
    for (Color& stop : paint.stops) std::swap(stop.r, stop.b);
  }
  if (Glow::suits(paint) && (item.outline == known_disc_ || Glow::is_disc(*item.outline))) {
    known_disc_ = item.outline;
    kernels_.glow(Glow(item), paint, canvas);
    return;
  }
  // The whole surface is the clip box, so that a band changes nothing.
  const PixelBox surface{0, 0, canvas.band.right, canvas.height};
  const Contours contours = placer_.place(item, {.clip = surface.bounds()});
  (contours.simple ? kernels_.simple : fill_plain)(contours, paint, canvas, scratch_);
}

}  // namespace anima::detail
