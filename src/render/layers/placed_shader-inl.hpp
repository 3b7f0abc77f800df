// The vector twin of `PlacedPaint::color_of`.
//
// A colour is the first stop's, plus a share of the change along each slope from one stop to the
// next. That needs no table of colours, so a hard stop is sharp at any size.

#if defined(ANIMA_RENDER_PLACED_SHADER_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ANIMA_RENDER_PLACED_SHADER_INL
#undef ANIMA_RENDER_PLACED_SHADER_INL
#else
#define ANIMA_RENDER_PLACED_SHADER_INL
#endif

#include <algorithm>
#include <array>

#include "render/kernels/shade-inl.hpp"
#include "render/layers/placed_paint.hpp"

HWY_BEFORE_NAMESPACE();
namespace anima::detail::raster::HWY_NAMESPACE {

class PlacedShader {
 public:
  explicit PlacedShader(const Paint& given) : space_(PlacedPaint::of(given).space) {
    const PlacedPaint& paint = PlacedPaint::of(given);
    count_ = paint.count - 1;
    const auto pair = [](int low, int high) {
      return (static_cast<std::uint32_t>(low) & 0xffff) | static_cast<std::uint32_t>(high) << 16;
    };
    const auto levels = [](const Color& c) {
      return std::array<int, 4>{to_level(c.r), to_level(c.g), to_level(c.b),
                                static_cast<int>(c.a * 32'767)};
    };
    for (std::size_t i = 0; i < count_; ++i) {
      const GradientStop& from = paint.placed_stops[i];
      const GradientStop& to = paint.placed_stops[i + 1];
      const std::array<int, 4> a = levels(from.color);
      const std::array<int, 4> b = levels(to.color);
      slopes_[i] = {from.offset,
                    32'767 / std::max(to.offset - from.offset, 1e-12F),
                    pair(a[0], a[2]),
                    pair(a[1], a[3]),
                    pair(b[0] - a[0], b[2] - a[2]),
                    pair(b[1] - a[1], b[3] - a[3])};
    }
    if (count_ <= few_slopes) return;
    std::uint8_t first = 0;
    for (std::size_t i = 0; i <= buckets; ++i) {
      const float start = static_cast<float>(i) / buckets;
      while (first + 1U < count_ && slopes_[first + 1].from < start) ++first;
      first_in_[i] = first;
    }
  }

  [[nodiscard]] HWY_INLINE Tint at(Floats x, Floats y) const {
    const Affine& m = space_.from_pixels;
    Floats offset = hn::MulAdd(y, all(m.c), hn::MulAdd(x, all(m.a), all(m.e)));
    if (space_.radial) {
      const Floats v = hn::MulAdd(y, all(m.d), hn::MulAdd(x, all(m.b), all(m.f)));
      offset = hn::NegMulAdd(offset, all(space_.lean), hn::Sqrt(hn::MulAdd(offset, offset, v * v)));
    }
    const Slope* slope = slopes_.data();
    const Slope* const end = slope + count_;
    float highest = 1;
    if (count_ > few_slopes) {
      const Floats within = confine(offset, all(1));
      slope += first_in_[static_cast<int>(hn::GetLane(hn::MinOfLanes(df, within)) * buckets)];
      highest = hn::GetLane(hn::MaxOfLanes(df, within));
    }
    const auto spread = [](std::uint32_t pair) HWY_ATTR { return as_halves(hn::Set(du, pair)); };
    Halves red_blue = spread(slope->red_blue);
    Halves green_alpha = spread(slope->green_alpha);
    do {
      const Floats along = hn::MulAdd(offset - all(slope->from), all(slope->rate), all(rounder));
      const Halves share = low_halves(hn::Min(hn::Max(along, all(rounder)), all(rounder + 32'767)));
      red_blue += hn::MulFixedPoint15(spread(slope->red_blue_change), share);
      green_alpha = hn::SaturatedAdd(green_alpha,
                                     hn::MulFixedPoint15(spread(slope->green_alpha_change), share));
    } while (++slope != end && slope->from <= highest);
    return tint_of(red_blue, green_alpha);
  }

 private:
  /// With more slopes than this, it pays to find the few that a vector of pixels lies on.
  static constexpr std::size_t few_slopes = 5;
  static constexpr std::size_t buckets = 64;

  /// Its colours are pairs, as in `Stops`.
  struct Slope {
    float from;
    float rate;
    std::uint32_t red_blue;
    std::uint32_t green_alpha;
    std::uint32_t red_blue_change;
    std::uint32_t green_alpha_change;
  };

  GradientSpace space_;
  std::size_t count_;
  std::array<Slope, max_gradient_stops - 1> slopes_;
  /// For each equal part of the gradient, the first slope that has not ended before it.
  std::array<std::uint8_t, buckets + 1> first_in_{};
};

}  // namespace anima::detail::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
