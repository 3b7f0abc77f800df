#pragma once

// The colour that fills, tints and tweens use, and reading one from CSS text.

#include <anima/core/result.hpp>

#include <cstdint>
#include <string_view>

namespace anima {

/// Straight (not premultiplied) sRGB and alpha, each from 0 to 1.
struct Color {
  float r = 0;
  float g = 0;
  float b = 0;
  float a = 1;

  /// From 0xRRGGBB.
  [[nodiscard]] static constexpr Color hex(std::uint32_t rgb, float alpha = 1) {
    return {static_cast<float>(rgb >> 16 & 255) / 255, static_cast<float>(rgb >> 8 & 255) / 255,
            static_cast<float>(rgb & 255) / 255, alpha};
  }

  friend constexpr bool operator==(const Color&, const Color&) = default;
};

/// Reads any CSS hex form, `rgb()`, `rgba()`, `hsl()`, `hsla()` or CSS colour name. A channel may
/// be `none`, or use `calc()`, `min()`, `max()` and `clamp()`.
[[nodiscard]] Result<Color> parse_color(std::string_view text);

}  // namespace anima
