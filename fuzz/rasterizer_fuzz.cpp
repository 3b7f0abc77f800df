// Wild geometry stays inside its surface, bands change nothing, and the kernels agree.

#include <algorithm>
#include <cstdlib>

#include "render/raster/item_painter.hpp"
#include "wild_list.hpp"

namespace {

using namespace anima;
using Pixels = std::vector<std::uint32_t>;

/// For one item, whose edges alone are compared: a steep gradient's colour hangs on rounding.
void compare_kernels(DrawItem item, int width, int height) {
  const detail::PixelBox box{0, 0, width, height};
  if (!detail::may_touch(item, box.bounds())) return;
  item.fill = {};
  detail::Placer placer;
  detail::FillScratch scratch;
  const auto drawn = [&](const detail::FillKernels& kernels) {
    Pixels pixels(static_cast<std::size_t>(width * height));
    detail::ItemPainter(PixelOrder::rgba, kernels, placer, scratch)
        .paint(item, {pixels.data(), width, height, box});
    return pixels;
  };
  const auto near = [](std::uint32_t a, std::uint32_t b) {
    return std::abs(static_cast<int>(a >> 24) - static_cast<int>(b >> 24)) <= 2;
  };
  const Pixels plain = drawn({});
  const Pixels best = drawn(detail::best_fill_kernels());
  if (!std::equal(plain.begin(), plain.end(), best.begin(), near)) std::abort();
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  FuzzedDataProvider bytes(data, size);
  const int width = bytes.ConsumeIntegralInRange(1, 150);
  const int height = bytes.ConsumeIntegralInRange(1, 220);
  const int split = bytes.ConsumeIntegralInRange(0, height);
  const fuzz::WildList wild(bytes);

  Rasterizer rasterizer;
  Pixels whole(static_cast<std::size_t>(width * height));
  Pixels banded = whole;
  rasterizer.draw(wild.list, Surface{whole.data(), width, height});
  rasterizer.draw(wild.list, Surface{banded.data(), width, height}, {.top = split});
  rasterizer.draw(wild.list, Surface{banded.data(), width, height}, {.bottom = split});

  std::vector<std::uint8_t> bits(static_cast<std::size_t>((width + 7) / 8 * height));
  rasterizer.draw(wild.list, OneBitSurface{bits.data(), width, height}, {split - 9, split + 1});

  if (wild.lies || wild.list.items().empty()) return 0;
  if (banded != whole) std::abort();
  compare_kernels(wild.list.items().front(), width, height);
  return 0;
}
