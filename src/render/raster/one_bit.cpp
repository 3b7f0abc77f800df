// A 1-bit surface is drawn a strip of rows at a time: its bits are widened to greys of one byte,
// the whole list is blended over them, and they are dithered back. Layers so mix as they do in
// colour. Only the columns that an item reaches are widened and dithered.

#include <anima/render/rasterizer.hpp>

#include <algorithm>
#include <cstddef>
#include <utility>

#include "render/list/traversal.hpp"
#include "render/raster/raster_state.hpp"

namespace anima {
namespace detail {
namespace {

/// Columns are widened this many bytes at a time, which is a whole vector of greys.
constexpr int widening_step = 4;

/// The greys of some rows of a 1-bit surface.
class Strip {
 public:
  Strip(std::uint8_t* bits, std::ptrdiff_t stride, const Canvas& greys, const FillKernels& kernels)
      : bits_(bits), stride_(stride), greys_(greys), kernels_(kernels) {}

  /// Widens the columns under `box` that have not been, and any between them and those that have.
  void reach(const Bounds& box) {
    const auto width = static_cast<float>(greys_.band.right);
    const auto step_of = [](float x) { return static_cast<int>(x) / (8 * widening_step); };
    // A box that is not a number reaches every column.
    const int begin = step_of(confine(box.min.x, 0, width - 1)) * widening_step;
    const int end = std::min((step_of(-confine(-box.max.x, -width, 0)) + 1) * widening_step,
                             static_cast<int>(greys_.stride / 8));
    if (begin_ == end_) begin_ = end_ = begin;
    if (begin < begin_) widen(begin, std::exchange(begin_, begin));
    if (end > end_) widen(std::exchange(end_, end), end);
  }

  void dither() const {
    for (int y = greys_.band.top; y < greys_.band.bottom; ++y) {
      kernels_.dither(greys_.row<Grey>(y) + 8 * begin_, end_ - begin_, y,
                      bits_ + y * stride_ + begin_);
    }
  }

 private:
  void widen(int begin, int end) const {
    for (int y = greys_.band.top; y < greys_.band.bottom; ++y) {
      kernels_.widen(bits_ + y * stride_ + begin, end - begin, greys_.row<Grey>(y) + 8 * begin);
    }
  }

  std::uint8_t* bits_;
  std::ptrdiff_t stride_;
  const Canvas& greys_;
  const FillKernels& kernels_;
  /// The bytes of each row that have been widened.
  int begin_ = 0;
  int end_ = 0;
};

}  // namespace
}  // namespace detail

void Rasterizer::draw(const DrawList& list, const OneBitSurface& surface, Band band) {
  using namespace detail;
  const PixelBox rows = pixels_in(band, surface.width, surface.height);
  if (surface.bits == nullptr || rows.right <= 0 || rows.bottom <= rows.top) return;
  const int row_bytes = (surface.width - 1) / 8 + 1;
  const std::ptrdiff_t stride = surface.stride == 0 ? row_bytes : surface.stride;
  if (stride < row_bytes && stride > -row_bytes) return;
  if (!state_) *this = Rasterizer();

  const FillKernels& kernels = state_->kernels;
  const int height = pixels_in({}, surface.width, surface.height).bottom;
  const int columns = (rows.right + 7) / 8 * 8;
  const int strip_greys = state_->strip_pixels(list);
  const int strip_rows = std::min(std::max(strip_greys / columns, min_strip_rows), height);
  state_->greys.resize(static_cast<std::size_t>(columns) * strip_rows);
  ItemPainter painter(PixelOrder::rgba, kernels, state_->placer, state_->scratch);
#ifndef ANIMA_WITHOUT_MASKS
  const bool layered = state_->layers.plan.make(list, rows.right, height);
#endif
  for (int top = rows.top; top < rows.bottom; top += strip_rows) {
    const Canvas greys{.pixels = state_->greys.data(),
                       .stride = columns,
                       .height = height,
                       .band = {0, top, rows.right, std::min(top + strip_rows, rows.bottom)},
                       .first_row = top,
                       .grey = true};
    Strip strip(surface.bits, stride, greys, kernels);
#ifndef ANIMA_WITHOUT_MASKS
    if (layered) {
      const Bounds box = state_->layers.plan.box().bounds();
      if (lie_apart(box, greys.band.bounds())) continue;
      strip.reach(box);
      paint_layers(list, greys, strip_greys, state_->layers, painter, state_->passes);
      strip.dither();
      continue;
    }
#endif
    for_each_painted(list, [&](const DrawItem& item) {
      const Bounds box = box_under(item.outline->bounds(), item.matrix);
      if (lie_apart(box, greys.band.bounds())) return;
      strip.reach(box);
      painter.paint(item, greys);
    });
    strip.dither();
  }
}

}  // namespace anima
