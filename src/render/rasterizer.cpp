#include <anima/render/rasterizer.hpp>

#include <utility>

#include "render/raster_state.hpp"

namespace anima {

Rasterizer::Rasterizer() : state_(std::make_unique<detail::RasterState>()) {}
Rasterizer::Rasterizer(Rasterizer&& other) noexcept = default;
Rasterizer& Rasterizer::operator=(Rasterizer&& other) noexcept = default;
Rasterizer::~Rasterizer() = default;

void Rasterizer::draw(const DrawList& list, const Surface& surface, Band band) {
  using namespace detail;
  const int stride = surface.stride == 0 ? surface.width : surface.stride;
  const PixelBox rows = pixels_in(band, surface.width, surface.height);
  if (surface.pixels == nullptr || rows.right <= 0 || rows.bottom <= rows.top) return;
  if (stride < surface.width && stride > -surface.width) return;
  if (!state_) *this = Rasterizer();

  const PixelBox whole = pixels_in({}, surface.width, surface.height);
  const Canvas canvas{surface.pixels, stride, whole.bottom, rows};
  const Placer::Options placing{.clip = whole.bounds()};
  const Bounds wanted = rows.bounds();
  const FillKernels kernels = state_->kernels;
  const Outline* known_disc = nullptr;
  for (const DrawItem& item : list.items()) {
    if (!may_touch(item, wanted)) continue;
    Paint paint(item);
    if (paint.kind == Paint::Kind::invisible) continue;
    if (surface.order == PixelOrder::bgra) {
      for (Color& stop : paint.stops) std::swap(stop.r, stop.b);
    }
    if (Glow::suits(paint) && (item.outline == known_disc || Glow::is_disc(*item.outline))) {
      known_disc = item.outline;
      kernels.glow(Glow(item), paint, canvas);
    } else {
      const Contours contours = state_->placer.place(item, placing);
      (contours.simple ? kernels.simple : fill_plain)(contours, paint, canvas, state_->scratch);
    }
  }
}

}  // namespace anima
