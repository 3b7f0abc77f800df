#include <anima/render/rasterizer.hpp>

#include "render/list/traversal.hpp"
#include "render/raster/raster_state.hpp"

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

  const int height = pixels_in({}, surface.width, surface.height).bottom;
  ItemPainter painter(surface.order, state_->kernels, state_->placer, state_->scratch);
  const Canvas canvas{surface.pixels, stride, height, rows};
#ifndef ANIMA_WITHOUT_MASKS
  if (state_->layers.plan.make(list, rows.right, height)) {
    paint_layers(list, canvas, state_->strip_pixels(list), state_->layers, painter, state_->passes);
    return;
  }
#endif
  state_->passes.draw(list.items(), canvas, painter);
}

}  // namespace anima
