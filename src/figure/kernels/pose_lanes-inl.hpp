// The vectors that the kernels of the pose work in, and the arithmetic that they share.

#if defined(ANIMA_POSE_LANES_INL_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef ANIMA_POSE_LANES_INL_HPP
#undef ANIMA_POSE_LANES_INL_HPP
#else
#define ANIMA_POSE_LANES_INL_HPP
#endif

#include <hwy/highway.h>

#include "ease/ease-inl.hpp"
#include "figure/kernels/key_tables.hpp"

#undef ANIMA_POSES_IN_LANES
#if HWY_TARGET != HWY_SCALAR && HWY_TARGET != HWY_EMU128 && !HWY_HAVE_SCALABLE && \
    HWY_TARGET != HWY_SVE_256 && HWY_TARGET != HWY_SVE2_128
/// Defined for the targets whose vectors have a size, and so can stand in structs and arrays.
#define ANIMA_POSES_IN_LANES

HWY_BEFORE_NAMESPACE();
namespace anima::detail::HWY_NAMESPACE::posing {

constexpr hn::CappedTag<float, widest_vector> d;
constexpr hn::RebindToSigned<decltype(d)> di;
constexpr std::size_t lanes = hn::MaxLanes(d);
using Floats = hn::Vec<decltype(d)>;
using Ints = hn::Vec<decltype(di)>;

HWY_INLINE Floats all(float value) { return hn::Set(d, value); }
HWY_INLINE Floats between(Floats value, float low, float high) {
  return hn::Min(hn::Max(value, all(low)), all(high));
}

struct Point {
  Floats x, y;
};

/// The twin of `heading_of`: whole right angles are taken off, which is exact, and short series
/// serve for what is left.
HWY_INLINE Point heading_lanes(Floats degrees) {
  const Ints quarters = hn::NearestInt(degrees * all(1.f / 90));
  const Floats x = hn::NegMulAdd(hn::ConvertTo(d, quarters), all(90), degrees) * all(pi / 180);
  const Floats square = x * x;
  const Floats sine =
      x * horner(d, square, 1.f, -0.16666654611f, 0.0083321608736f, -0.00019515296f);
  const Floats cosine =
      horner(d, square, 1.f, -0.5f, 0.041666645683f, -0.001388731625f, 0.00002443315712f);
  // The lowest bit of the count swaps the two, and the next one gives the signs.
  const auto swapped =
      hn::MaskFromVec(hn::BitCast(d, hn::BroadcastSignBit(hn::ShiftLeft<31>(quarters))));
  const auto sign_of = [](Ints count) {
    return hn::And(hn::BitCast(d, hn::ShiftLeft<30>(count)), hn::SignBit(d));
  };
  return {hn::Xor(hn::IfThenElse(swapped, sine, cosine), sign_of(quarters + hn::Set(di, 1))),
          hn::Xor(hn::IfThenElse(swapped, cosine, sine), sign_of(quarters))};
}

/// e^squash. Past 87 it would not fit a float.
HWY_INLINE Floats stretch_lanes(Floats squash) {
  return grow_lanes(d, 1, hn::Min(squash, all(87)));
}

/// Four vectors with every four lanes transposed, by two rounds of interleaving.
struct Transposed {
  HWY_INLINE Transposed(Floats first, Floats second, Floats third, Floats fourth) {
    const Floats low_odd = hn::InterleaveLower(d, first, third);
    const Floats low_even = hn::InterleaveLower(d, second, fourth);
    const Floats high_odd = hn::InterleaveUpper(d, first, third);
    const Floats high_even = hn::InterleaveUpper(d, second, fourth);
    row[0] = hn::InterleaveLower(d, low_odd, low_even);
    row[1] = hn::InterleaveUpper(d, low_odd, low_even);
    row[2] = hn::InterleaveLower(d, high_odd, high_even);
    row[3] = hn::InterleaveUpper(d, high_odd, high_even);
  }

  Floats row[4];
};

/// Each lane's four numbers, side by side in memory.
struct Fours {
  HWY_INLINE Fours(Floats first, Floats second, Floats third, Floats fourth) {
    const Transposed turned{first, second, third, fourth};
    for (std::size_t k = 0; k < 4; ++k) hn::Store(turned.row[k], d, rows[k]);
  }

  [[nodiscard]] HWY_INLINE const float* of(std::size_t lane) const {
    return &rows[lane % 4][lane / 4 * 4];
  }

  HWY_ALIGN float rows[4][lanes];
};

}  // namespace anima::detail::HWY_NAMESPACE::posing
HWY_AFTER_NAMESPACE();
#endif

#endif
