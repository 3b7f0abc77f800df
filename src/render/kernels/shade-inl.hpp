// Colours and blending: the vector twin of `Paint::color_at` and `blend`.
//
// A pixel's four bytes are worked on as two pairs, each byte in 16 bits. A shader gives the
// colours at a vector of places.

#if defined(ANIMA_RENDER_SHADE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ANIMA_RENDER_SHADE_INL
#undef ANIMA_RENDER_SHADE_INL
#else
#define ANIMA_RENDER_SHADE_INL
#endif

#include <algorithm>
#include <array>

#include "render/kernels/fill_kernel.hpp"
#include "render/kernels/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace anima::detail::raster::HWY_NAMESPACE {

/// Straight colour, in levels of 255.
struct Tint {
  Halves red_blue;
  /// Beside green stands 255, which a pixel's alpha moves toward.
  Halves green_opaque;
  /// Out of 2^15, in both halves.
  Halves alpha;
};

/// Moves each of the pixels' bytes toward the tint's, by its alpha, and rounds once.
HWY_INLINE Words blend(Words pixels, const Tint& tint) {
  const Halves old = as_halves(pixels);
  const Halves even = hn::And(old, hn::Set(dh, 255));
  const Halves odd = as_halves(hn::ShiftRight<8>(hn::BitCast(duh, pixels)));
  const Halves even_change = hn::MulFixedPoint15(tint.red_blue - even, tint.alpha);
  const Halves odd_change = hn::MulFixedPoint15(tint.green_opaque - odd, tint.alpha);
  return as_words(old + even_change + hn::ShiftLeft<8>(odd_change));
}

HWY_INLINE void blend_into(Rgba* pixels, const Tint& tint) {
  hn::StoreU(blend(hn::LoadU(du, pixels), tint), du, pixels);
}

/// A grey takes the tint's green, so all that a shader does for red and blue is compiled away.
HWY_INLINE void blend_into(Grey* pixels, const Tint& tint) {
  constexpr hn::Rebind<Grey, decltype(du)> greys;
  const Halves old = as_halves(hn::PromoteTo(du, hn::LoadU(greys, pixels)));
  const Halves blended = old + hn::MulFixedPoint15(tint.green_opaque - old, tint.alpha);
  hn::StoreU(hn::TruncateTo(greys, as_words(blended)), greys, pixels);
}

/// The last column up to `x` at which a vector of a row's pixels lies within one cache line, or 0.
template <class Pixel>
HWY_INLINE int aligned_column(const Pixel* row, int x) {
  const std::uintptr_t place = reinterpret_cast<std::uintptr_t>(row + x) / sizeof(Pixel);
  return std::max(x - static_cast<int>(place % lanes), 0);
}

/// A strip of greys is small, and was just written, so it is in the cache already.
HWY_INLINE void prefetch_pixel(const Rgba* pixel) { hwy::Prefetch(pixel); }
HWY_INLINE void prefetch_pixel(const Grey* /*pixel*/) {}

/// For less than a vector of pixels: what lies past a surface's right edge may not even be read.
template <class Pixel>
HWY_INLINE void blend_into_first(int count, Pixel* pixels, const Tint& tint) {
  std::array<Pixel, lanes> some{};
  for (int i = 0; i < lanes - 1; ++i) some[i] = pixels[std::min(i, count - 1)];
  blend_into(some.data(), tint);
  for (int i = lanes - 2; i >= 0; --i) pixels[std::min(i, count - 1)] = some[i];
}

/// A paint's stops as integers, one to a lane in each four lanes. Alpha is out of 2^15.
struct Stops {
  HWY_INLINE explicit Stops(const Paint& paint) {
    constexpr hn::Full128<float> four;
    constexpr hn::Full128<std::uint32_t> four_words;
    alignas(16) static constexpr float scale[4] = {255, 255, 255, 32'767};
    const auto levels = [&](int stop) HWY_ATTR {
      const auto color = hn::LoadU(four, &paint.stops[stop].r);
      return hn::BitCast(four_words,
                         hn::MulAdd(color, hn::Load(four, scale), hn::Set(four, rounder)));
    };
    const auto pair = [&](int stop) HWY_ATTR {
      const auto low = hn::And(levels(stop), hn::Set(four_words, 0xffff));
      return hn::Or(low, hn::ShiftLeft<16>(hn::Shuffle1032(low)));
    };
    // The first two lanes of a pair are red with blue, and green with alpha.
    const auto early = hn::InterleaveLower(pair(0), pair(1));
    const auto late = hn::InterleaveLower(pair(2), pair(3));
    red_blue = repeated(hn::ConcatLowerLower(four_words, late, early));
    green_alpha = repeated(hn::ConcatUpperUpper(four_words, late, early));
  }

  template <class Four>
  static HWY_INLINE Halves repeated(Four four) {
    alignas(16) std::uint32_t words[4];
    hn::Store(four, hn::Full128<std::uint32_t>(), words);
    return as_halves(hn::LoadDup128(du, words));
  }

  Halves red_blue;
  Halves green_alpha;
};

template <int Stop>
HWY_INLINE Halves only(Halves stops) {
  return as_halves(hn::Broadcast<Stop>(as_words(stops)));
}

HWY_INLINE Tint tint_of(Halves red_blue, Halves green_alpha) {
  return {red_blue, hn::OddEven(hn::Set(dh, 255), green_alpha), high_halves(green_alpha)};
}

HWY_INLINE Tint first_tint(const Stops& stops) {
  return tint_of(only<0>(stops.red_blue), only<0>(stops.green_alpha));
}

// Two ways from a position along a gradient, from 0 to the last stop, to its colour.

class TwoColors {
 public:
  HWY_INLINE explicit TwoColors(const Stops& stops)
      : red_blue_(only<0>(stops.red_blue)),
        green_alpha_(only<0>(stops.green_alpha)),
        red_blue_change_(only<1>(stops.red_blue) - red_blue_),
        green_alpha_change_(only<1>(stops.green_alpha) - green_alpha_) {}

  [[nodiscard]] HWY_INLINE Tint at(Floats position) const {
    const Halves share = low_halves(hn::MulAdd(position, all(32'767), all(rounder)));
    return tint_of(red_blue_ + hn::MulFixedPoint15(red_blue_change_, share),
                   green_alpha_ + hn::MulFixedPoint15(green_alpha_change_, share));
  }

 private:
  Halves red_blue_;
  Halves green_alpha_;
  Halves red_blue_change_;
  Halves green_alpha_change_;
};

/// A position as the stop before it and the share of the way to the next.
struct BetweenStops {
  HWY_INLINE explicit BetweenStops(Floats position) {
    const Floats fixed = hn::MulAdd(position, all(65'536), all(0x1p23F));
    // The stop is the third byte. Its bytes lie four apart in a table.
    stop = rearrange<0x02020202>(fixed) + as_halves(hn::Set(du, 0x0c080400));
    share = as_halves(hn::ShiftRight<1>(hn::BitCast(duh, low_halves(fixed))));
  }

  Halves stop;
  Halves share;
};

/// Two channels of up to four stops, as tables that a byte shuffle reads.
class Ramp {
 public:
  HWY_INLINE explicit Ramp(Halves stops)
      : stops_(by_byte(stops)),
        changes_(by_byte(as_halves(hn::Shuffle0321(as_words(stops))) - stops)) {}

  [[nodiscard]] HWY_INLINE Halves at(const BetweenStops& place) const {
    const Halves change = hn::TableLookupBytes(changes_, place.stop);
    return hn::TableLookupBytes(stops_, place.stop) + hn::MulFixedPoint15(change, place.share);
  }

 private:
  /// Every stop's first byte, then every stop's second, and so on.
  static HWY_INLINE Halves by_byte(Halves stops) {
    alignas(16) static constexpr std::uint32_t order[4] = {0x0c080400, 0x0d090501, 0x0e0a0602,
                                                           0x0f0b0703};
    return as_halves(hn::TableLookupBytes(as_words(stops), hn::LoadDup128(du, order)));
  }

  Halves stops_;
  Halves changes_;
};

class ManyColors {
 public:
  HWY_INLINE explicit ManyColors(const Stops& stops)
      : red_blue_(stops.red_blue), green_alpha_(stops.green_alpha) {}

  [[nodiscard]] HWY_INLINE Tint at(Floats position) const {
    const BetweenStops place(position);
    return tint_of(red_blue_.at(place), green_alpha_.at(place));
  }

 private:
  Ramp red_blue_;
  Ramp green_alpha_;
};

class SolidShader {
 public:
  HWY_INLINE explicit SolidShader(const Paint& paint)
      : tint_(first_tint(Stops(paint))), opaque_(paint.stops[0].a == 1) {}

  [[nodiscard]] HWY_INLINE bool is_opaque() const { return opaque_; }
  [[nodiscard]] HWY_INLINE Tint at(Floats /*x*/, Floats /*y*/) const { return tint_; }

 private:
  Tint tint_;
  bool opaque_;
};

template <Paint::Kind Kind, class Colors>
class GradientShader {
 public:
  HWY_INLINE explicit GradientShader(const Paint& paint)
      : colors_(Stops(paint)), last_(all(paint.last)), space_(paint.to_gradient) {}

  [[nodiscard]] HWY_INLINE Tint at(Floats x, Floats y) const {
    const Floats u = hn::MulAdd(y, all(space_.c), hn::MulAdd(x, all(space_.a), all(space_.e)));
    const Floats v = hn::MulAdd(y, all(space_.d), hn::MulAdd(x, all(space_.b), all(space_.f)));
    const Floats position =
        Kind == Paint::Kind::radial ? hn::Sqrt(hn::MulAdd(u, u, v * v)) : hn::Max(v, hn::Zero(df));
    return colors_.at(hn::Min(position, last_));
  }

 private:
  Colors colors_;
  Floats last_;
  Affine space_;
};

}  // namespace anima::detail::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
