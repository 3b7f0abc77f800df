#pragma once

// The plain fill kernel's two innermost steps in WebAssembly SIMD, for the web package, which has
// no room for the Highway kernel. tests/web holds their pictures to the desktop's.

#ifdef __wasm_simd128__

#include <wasm_simd128.h>

#include <array>

#include "render/kernels/fill_kernel.hpp"

namespace anima::detail::wasm {

using Floats [[gnu::vector_size(16)]] = float;

/// The nearest level is left in each lane's lowest byte.
inline v128_t rounded(Floats levels) { return v128_t(levels + 0x1p23F); }

/// Moves all four channels of a pixel toward a colour by `alpha`.
inline void blend(Rgba* pixel, const Color& color, float alpha) {
  const v128_t bytes = wasm_v128_load32_zero(pixel);
  const v128_t levels = wasm_u32x4_extend_low_u16x8(wasm_u16x8_extend_low_u8x16(bytes));
  const auto old = Floats(wasm_f32x4_convert_i32x4(levels));
  const v128_t mixed = rounded(old + (Floats{color.r, color.g, color.b, 1} * 255 - old) * alpha);
  const v128_t gather = wasm_i32x4_const(0x0c080400, 0, 0, 0);
  wasm_v128_store32_lane(pixel, wasm_i8x16_swizzle(mixed, gather), 0);
}

/// Blends a glow over a row, four pixels at a time, and gives where it stopped.
inline int blend_glow(Rgba* row, int left, int right, int y, const Paint& paint) {
  const Affine m = paint.to_gradient;
  const std::array<Color, 4> stops = paint.stops;
  const std::array<float, 4> target{stops[0].r * 255, stops[0].g * 255, stops[0].b * 255, 255};
  const Vec2 start = m * Vec2{0.5F, static_cast<float>(y) + 0.5F};
  int x = left;
  for (; x + 4 <= right; x += 4) {
    const Floats across = static_cast<float>(x) + Floats{0, 1, 2, 3};
    const Floats u = start.x + m.a * across;
    const Floats v = start.y + m.b * across;
    const auto position = Floats(wasm_f32x4_sqrt(v128_t(u * u + v * v)));
    Floats alpha = Floats{} + stops[0].a;
    for (int stop = 0; stop < paint.last; ++stop) {
      const v128_t past =
          wasm_f32x4_pmax(v128_t(Floats{}), v128_t(position - static_cast<float>(stop)));
      alpha +=
          Floats(wasm_f32x4_pmin(past, wasm_f32x4_splat(1))) * (stops[stop + 1].a - stops[stop].a);
    }
    const v128_t before = wasm_v128_load(row + x);
    v128_t after{};
#pragma unroll
    for (int channel = 0; channel < 4; ++channel) {
      const auto old = Floats(wasm_f32x4_convert_i32x4(before >> 8 * channel & 255));
      after |= wasm_i32x4_shl(rounded(old + (target[channel] - old) * alpha) & 255, 8 * channel);
    }
    wasm_v128_store(row + x, after);
  }
  return x;
}

}  // namespace anima::detail::wasm

#endif
