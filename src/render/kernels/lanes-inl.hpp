// The vectors that the Highway fill kernel works in: one pixel or one side to a lane.

#if defined(ANIMA_RENDER_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ANIMA_RENDER_LANES_INL
#undef ANIMA_RENDER_LANES_INL
#else
#define ANIMA_RENDER_LANES_INL
#endif

#include <hwy/cache_control.h>
#include <hwy/highway.h>

#include <cstdint>

HWY_BEFORE_NAMESPACE();
namespace anima::detail::raster::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// Most shapes are a few dozen pixels wide, so wider vectors would be largely empty.
inline constexpr hn::CappedTag<float, 8> df;
inline constexpr hn::RebindToSigned<decltype(df)> di;
inline constexpr hn::RebindToUnsigned<decltype(df)> du;
inline constexpr hn::Repartition<std::int16_t, decltype(df)> dh;
inline constexpr hn::Repartition<std::uint16_t, decltype(df)> duh;
inline constexpr int lanes = static_cast<int>(hn::MaxLanes(df));

using Floats = hn::Vec<decltype(df)>;
using Words = hn::Vec<decltype(du)>;
/// Two 16-bit numbers to a lane.
using Halves = hn::Vec<decltype(dh)>;

/// Adding this to a float of less than 2^22 rounds it, and leaves it in the low bits as an integer.
inline constexpr float rounder = 0x1.8p23F;
inline constexpr std::uint32_t rounder_bits = 0x4b400000;

HWY_INLINE Floats all(float value) { return hn::Set(df, value); }
HWY_INLINE Floats all(int value) { return hn::Set(df, static_cast<float>(value)); }

/// Brings `value` between 0 and `high`. What is not a number becomes 0.
HWY_INLINE Floats confine(Floats value, Floats high) {
  return hn::Min(hn::IfThenElseZero(value > hn::Zero(df), value), high);
}

/// Floats that are whole and less than 2^22, as integers. `ConvertTo` also deals with overflow.
HWY_INLINE hn::Vec<decltype(di)> whole_numbers(Floats value) {
  return hn::BitCast(di, value + all(rounder)) - hn::Set(di, rounder_bits);
}

template <class Vector>
HWY_INLINE Halves as_halves(Vector vector) {
  return hn::BitCast(dh, vector);
}

template <class Vector>
HWY_INLINE Words as_words(Vector vector) {
  return hn::BitCast(du, vector);
}

/// Rearranges each lane's own bytes. Each byte of `Order` names the one to take.
template <std::uint32_t Order, class Vector>
HWY_INLINE Halves rearrange(Vector vector) {
  alignas(16) static constexpr std::uint32_t indices[4] = {Order, Order + 0x04040404,
                                                           Order + 0x08080808, Order + 0x0c0c0c0c};
  return as_halves(hn::TableLookupBytes(as_words(vector), hn::LoadDup128(du, indices)));
}

/// Copies one half of each lane into both.
template <class Vector>
HWY_INLINE Halves low_halves(Vector vector) {
  return rearrange<0x01000100>(vector);
}
HWY_INLINE Halves high_halves(Halves vector) { return rearrange<0x03020302>(vector); }

}  // namespace anima::detail::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
