#include "export/raster/painter.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "render/list/list_access.hpp"

namespace anima::exports {
namespace {

std::uint32_t premultiplied(Color color) {
  const auto level = [](float share) {
    return static_cast<std::uint8_t>(std::lround(std::clamp(share, 0.f, 1.f) * 255));
  };
  return pack({level(color.r * color.a), level(color.g * color.a), level(color.b * color.a),
               level(color.a)});
}

std::uint32_t straight(std::uint32_t pixel) {
  const Rgba color = unpack(pixel);
  const auto level = [&](unsigned value) {
    return static_cast<std::uint8_t>(std::min((value * 255 + color.a / 2U) / color.a, 255U));
  };
  return pack({level(color.r), level(color.g), level(color.b), color.a});
}

/// Faint pixels hold too few levels to give their colour back, so a halo's rim would come out as
/// speckles of black and grey. One that is within a level of bare halo takes the halo's own colour.
void straighten(std::span<std::uint32_t> pixels, Color glow) {
  const Rgba own = unpack(premultiplied({glow.r, glow.g, glow.b, 1}));
  const auto near = [](int level, int full, int alpha) {
    return std::abs(level * 255 - full * alpha) <= 255;
  };
  const auto straightened = [&](std::uint32_t pixel) {
    const auto [r, g, b, a] = unpack(pixel);
    if (a == 0 || a == 255) return pixel;
    const bool bare = near(r, own.r, a) && near(g, own.g, a) && near(b, own.b, a);
    return bare ? pack({own.r, own.g, own.b, a}) : straight(pixel);
  };
  // Most of a picture is halo, where pixels of one alpha are alike. This has the latest of each.
  std::array<std::pair<std::uint32_t, std::uint32_t>, 256> latest{};
  for (std::uint32_t& pixel : pixels) {
    auto& [before, after] = latest[unpack(pixel).a];
    if (pixel != before) after = straightened(before = pixel);
    pixel = after;
  }
}

bool is_light(Color color) {
  return 0.2126f * color.r + 0.7152f * color.g + 0.0722f * color.b > 0.5f;
}

}  // namespace

const Image& Painter::paint_rows(const DrawList& list, int top, int rows) {
  if (top != 0) {
    detail::ListAccess::transform(list, Affine::translate({0, -static_cast<float>(top)}), shifted_);
  }
  const DrawList& drawn = top != 0 ? shifted_ : list;
  if (canvas_.one_bit) {
    paint_one_bit(drawn, rows);
  } else {
    paint_color(drawn, rows);
  }
  return image_;
}

void Painter::paint_color(const DrawList& list, int rows) {
  image_.reset(canvas_.width, rows, premultiplied(canvas_.background));
  rasterizer_.draw(list,
                   Surface{.pixels = image_.pixels.data(), .width = image_.width, .height = rows});
  if (canvas_.opaque()) return;
  // The hindmost item is the halo, in a figure that has one.
  const bool empty = list.items().empty();
  straighten(image_.pixels, empty ? canvas_.background : list.items().front().fill.colors[0]);
}

// A pixel that comes out the same over black and over white is the figure's; the rest are clear.
void Painter::paint_one_bit(const DrawList& list, int rows) {
  const auto width = static_cast<std::size_t>(canvas_.width);
  const std::size_t stride = (width + 7) / 8;
  const auto draw_over = [&](std::vector<std::uint8_t>& bits, std::uint8_t ground) {
    bits.assign(stride * static_cast<std::size_t>(rows), ground);
    rasterizer_.draw(list,
                     OneBitSurface{.bits = bits.data(), .width = canvas_.width, .height = rows});
  };
  draw_over(over_black_, 0x00);
  draw_over(over_white_, 0xff);

  constexpr std::uint32_t black = pack({0, 0, 0, 255});
  constexpr std::uint32_t white = pack({255, 255, 255, 255});
  const bool grounded = canvas_.background.a >= 0.5f;
  const bool light = grounded && is_light(canvas_.background);
  image_.reset(canvas_.width, rows);
  for (int y = 0; y < rows; ++y) {
    for (std::size_t x = 0; x < width; ++x) {
      const std::size_t byte = static_cast<std::size_t>(y) * stride + x / 8;
      const bool on_black = (over_black_[byte] & (0x80U >> x % 8)) != 0;
      const bool on_white = (over_white_[byte] & (0x80U >> x % 8)) != 0;
      if (!grounded && on_black != on_white) continue;
      image_.row(y)[x] = (light ? on_white : on_black) ? white : black;
    }
  }
}

}  // namespace anima::exports
