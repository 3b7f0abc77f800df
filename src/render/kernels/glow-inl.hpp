// The vector twin of `fill_glow_plain`. It goes along a few rows at once, from rim to rim.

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

/// A glow's colour by the distance from its centre, in pixels along its middle row. Its alpha is a
/// sum of three slopes, each level past its own stop.
class Fade {
 public:
  HWY_INLINE Fade(const Glow& glow, const Paint& paint) : hue_(first_tint(Stops(paint))) {
    // A little under 2^15, so that rounding cannot overflow.
    const auto alpha = [&](int stop) { return paint.stops[std::min(stop, paint.last)].a * 32'760; };
    const float spacing = glow.waist / static_cast<float>(paint.last);
    centre_ = all(alpha(0) + rounder);
    for (int i = 0; i < 3; ++i) {
      stops_[i] = all(static_cast<float>(i + 1) * spacing);
      slopes_[i] = all((2 * alpha(i + 1) - alpha(i) - alpha(i + 2)) / spacing);
    }
  }

  [[nodiscard]] HWY_INLINE Tint at(Floats distance) const {
    Floats alpha = centre_;
    for (int i = 0; i < 3; ++i) alpha = hn::MulAdd(hn::Min(distance, stops_[i]), slopes_[i], alpha);
    return {hue_.red_blue, hue_.green_opaque, low_halves(alpha)};
  }

 private:
  Tint hue_;
  Floats centre_;
  Floats stops_[3];
  Floats slopes_[3];
};

/// The share of a glow's radius beyond which it is too faint to move a pixel by half a level.
inline float visible_share(const Paint& paint) {
  constexpr float faint = 0.47F / 255;
  const float last_fall = std::max(paint.stops[paint.last - 1].a, faint);
  return 1 - faint / last_fall / static_cast<float>(paint.last);
}

/// Where a vector of rows cross what is visible of a glow.
struct Chords {
  HWY_INLINE Chords(const Glow& glow, float visible, int top, int width) {
    const Floats y = all(top) + hn::Iota(df, 0.5F) - all(glow.centre.y);
    const Floats share = y * all(1 / glow.reach.y);
    const Floats half =
        hn::Sqrt(hn::ZeroIfNegative(all(visible * visible) - share * share)) * all(glow.waist);
    const Floats middle = hn::MulAdd(y, all(glow.slant), all(glow.centre.x - 0.5F));
    hn::StoreU(whole_numbers(hn::Ceil(confine(middle - half, all(width)))), di, left.data());
    hn::StoreU(whole_numbers(hn::Floor(confine(middle + half + all(1), all(width)))), di,
               right.data());
    hn::StoreU(middle, df, middles.data());
    hn::StoreU(share * share * all(glow.waist * glow.waist), df, down_squared.data());
  }

  /// What `Fade` takes. It does not depend on where the row was begun, so neither does a pixel.
  [[nodiscard]] HWY_INLINE Floats distances(int row, Floats columns) const {
    const Floats across = columns - all(middles[row]);
    return hn::Sqrt(hn::MulAdd(across, across, all(down_squared[row])));
  }

  std::array<std::int32_t, lanes> left;
  std::array<std::int32_t, lanes> right;
  std::array<float, lanes> middles;
  std::array<float, lanes> down_squared;
};

/// Paints `count` rows of `chords` from `first` on, which begin at `line`, as far as the widest.
/// The pixels `ahead` further on are fetched.
template <int count, class Pixel>
HWY_INLINE void paint_chords(const Chords& chords, int first, const Fade& fade, Pixel* line,
                             const Canvas& canvas, std::ptrdiff_t ahead) {
  const int width = canvas.band.right;
  const std::ptrdiff_t stride = canvas.stride;
  int x = width;
  int right = 0;
  for (int row = first; row < first + count; ++row) {
    x = std::min(x, chords.left[row]);
    right = std::max(right, chords.right[row]);
  }
  Floats columns = all(x) + hn::Iota(df, 0);

  // A root is begun this many rows before it is needed, so that nothing waits for it.
  constexpr int lead = std::min(count, 2);
  Floats distances[lead];
  for (int row = 0; row < lead; ++row) distances[row] = chords.distances(first + row, columns);
  for (const int end = std::min(right, width - lanes + 1); x < end; x += lanes) {
    HWY_UNROLL(4)
    for (int row = 0; row < count; ++row) {
      if (row + lead == count) columns += all(lanes);
      const Floats distance = distances[row % lead];
      distances[row % lead] = chords.distances(first + (row + lead) % count, columns);
      prefetch_pixel(line + row * stride + x + ahead);
      blend_into(line + row * stride + x, fade.at(distance));
    }
  }
  for (int row = 0; HWY_UNLIKELY(x < right) && row < count; ++row) {
    blend_into_first(width - x, line + row * stride + x,
                     fade.at(chords.distances(first + row, columns)));
  }
}

template <class Pixel>
void fill_glow_in(const Glow& glow, const Paint& paint, const Canvas& surface) {
  constexpr int together = 4;
  const Canvas canvas = surface;
  const PixelBox box = glow.pixels(canvas.band);
  const Fade fade(glow, paint);
  const float visible = visible_share(paint);
  for (int top = box.top; top < box.bottom; top += lanes) {
    const Chords chords(glow, visible, top, canvas.band.right);
    const int rows = std::min(lanes, box.bottom - top);
    int row = 0;
    for (; row + together <= rows; row += together) {
      const int below = std::min(together, box.bottom - top - row - together);
      paint_chords<together>(chords, row, fade, canvas.row<Pixel>(top + row), canvas,
                             below * canvas.stride);
    }
    for (; row < rows; ++row) {
      paint_chords<1>(chords, row, fade, canvas.row<Pixel>(top + row), canvas, 0);
    }
  }
}

inline void fill_glow(const Glow& glow, const Paint& paint, const Canvas& canvas) {
  (canvas.grey ? fill_glow_in<Grey> : fill_glow_in<Rgba>)(glow, paint, canvas);
}

}  // namespace anima::detail::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
