#include "render/raster/item_painter.hpp"

namespace anima::detail {

void ItemPainter::paint(const DrawItem& item, const Canvas& canvas) {
  Paint paint(item);
  if (paint.kind == Paint::Kind::invisible) return;
  adapt(paint.stops, canvas);
  if (Glow::suits(paint) && (item.outline == known_disc_ || Glow::is_disc(*item.outline))) {
    known_disc_ = item.outline;
    kernels_.glow(Glow(item), paint, canvas);
    return;
  }
  fill(item, paint, canvas);
}

}  // namespace anima::detail
