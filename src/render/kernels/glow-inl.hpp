// The vector twin of `fill_glow_plain`. It goes along each row from rim to rim.

#if defined(ANIMA_RENDER_GLOW_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ANIMA_RENDER_GLOW_INL
#undef ANIMA_RENDER_GLOW_INL
#else
#define ANIMA_RENDER_GLOW_INL
#endif

#include <algorithm>
#include <array>

#include "render/kernels/fill_kernel.hpp"
#include "render/kernels/shade-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace anima::detail::raster::HWY_NAMESPACE {

/// A glow's colour by position. Its alpha is a sum of three slopes, each level past its own stop.
class Fade {
 public:
  HWY_INLINE explicit Fade(const Paint& paint) : hue_(first_tint(Stops(paint))) {
    // A little under 2^15, so that rounding cannot overflow.
    const auto alpha = [&](int stop) { return paint.stops[std::min(stop, paint.last)].a * 32'760; };
    centre_ = all(alpha(0) + rounder);
    for (int i = 0; i < 3; ++i) slopes_[i] = all(2 * alpha(i + 1) - alpha(i) - alpha(i + 2));
  }

  [[nodiscard]] HWY_INLINE Tint at(Floats position) const {
    Floats alpha = centre_;
    for (int i = 0; i < 3; ++i)
      alpha = hn::MulAdd(hn::Min(position, all(i + 1)), slopes_[i], alpha);
    return {hue_.red_blue, hue_.green_opaque, low_halves(alpha)};
  }

 private:
  Tint hue_;
  Floats centre_;
  Floats slopes_[3];
};

/// The share of a glow's radius beyond which it is too faint to move a pixel by half a level.
inline float visible_share(const Paint& paint) {
  constexpr float faint = 0.47F / 255;
  const float last_fall = std::max(paint.stops[paint.last - 1].a, faint);
  return 1 - faint / last_fall / static_cast<float>(paint.last);
}

/// Where a vector of rows cross what is visible of a glow. In a row, position² = across² + down².
struct Chords {
  HWY_INLINE Chords(const Glow& glow, float last, float visible, int top, int width) {
    const Floats y = all(top) + hn::Iota(df, 0.5F) - all(glow.centre.y);
    const Floats share = y * all(1 / glow.reach.y);
    const Floats half =
        hn::Sqrt(hn::ZeroIfNegative(all(visible * visible) - share * share)) * all(glow.waist);
    const Floats middle = hn::MulAdd(y, all(glow.slant), all(glow.centre.x - 0.5F));
    const Floats first = hn::Ceil(confine(middle - half, all(width)));
    hn::StoreU(whole_numbers(first), di, left.data());
    hn::StoreU(whole_numbers(hn::Floor(confine(middle + half + all(1), all(width)))), di,
               right.data());
    hn::StoreU((first - middle) * all(last / glow.waist), df, first_across.data());
    hn::StoreU(share * share * all(last * last), df, down_squared.data());
  }

  std::array<std::int32_t, lanes> left;
  std::array<std::int32_t, lanes> right;
  std::array<float, lanes> first_across;
  std::array<float, lanes> down_squared;
};

template <class Pixel>
void fill_glow_in(const Glow& glow, const Paint& paint, const Canvas& canvas) {
  const PixelBox box = glow.pixels(canvas.band);
  const int width = canvas.band.right;
  const std::ptrdiff_t stride = canvas.stride;
  const Fade fade(paint);
  const auto last = static_cast<float>(paint.last);
  const float visible = visible_share(paint);
  const Floats offsets = hn::Iota(df, 0) * all(last / glow.waist);
  const Floats step = all(lanes * last / glow.waist);
  for (int top = box.top; top < box.bottom; top += lanes) {
    const Chords chords(glow, last, visible, top, width);
    Pixel* const pixels = canvas.row<Pixel>(top);
    for (int row = 0; row < std::min(lanes, box.bottom - top); ++row) {
      Floats across = all(chords.first_across[row]) + offsets;
      const Floats down_squared = all(chords.down_squared[row]);
      const auto tint = [&]() HWY_ATTR {
        return fade.at(hn::Sqrt(hn::MulAdd(across, across, down_squared)));
      };
      const std::ptrdiff_t end = std::min(chords.right[row], width - lanes + 1);
      std::ptrdiff_t x = chords.left[row];
      Pixel* const line = pixels + row * stride;
      const Pixel* const coming = line + std::min(4, box.bottom - 1 - top - row) * stride;
      for (; x < end; x += lanes, across += step) {
        prefetch_pixel(coming + x);
        blend_into(line + x, tint());
      }
      if (HWY_UNLIKELY(x < chords.right[row])) {
        blend_into_first(width - static_cast<int>(x), line + x, tint());
      }
    }
  }
}

inline void fill_glow(const Glow& glow, const Paint& paint, const Canvas& canvas) {
  (canvas.grey ? fill_glow_in<Grey> : fill_glow_in<Rgba>)(glow, paint, canvas);
}

}  // namespace anima::detail::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
