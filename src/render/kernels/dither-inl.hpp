// The vector twins of `widen_plain` and `dither_plain`, with a pixel to each byte of a vector.

#if defined(ANIMA_RENDER_DITHER_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ANIMA_RENDER_DITHER_INL
#undef ANIMA_RENDER_DITHER_INL
#else
#define ANIMA_RENDER_DITHER_INL
#endif

#include <array>
#include <cstring>

#include "render/kernels/dither.hpp"
#include "render/kernels/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace anima::detail::raster::HWY_NAMESPACE {

inline constexpr hn::Repartition<std::uint8_t, decltype(df)> db;
/// The bytes of bits for one vector of greys.
inline constexpr int bit_bytes = lanes / 2;

/// Reverses each eight pixels, since Highway's masks have the first lane in the low bit.
template <class Vector>
HWY_INLINE Vector mirrored(Vector greys) {
  alignas(16) static constexpr std::uint8_t order[16] = {7,  6,  5,  4,  3,  2,  1, 0,
                                                         15, 14, 13, 12, 11, 10, 9, 8};
  return hn::TableLookupBytes(greys, hn::LoadDup128(db, order));
}

inline void widen(const std::uint8_t* bits, int count, std::uint8_t* greys) {
  int i = 0;
  for (; i + bit_bytes <= count; i += bit_bytes) {
    // Highway may read or write eight bytes of a mask.
    std::array<std::uint8_t, 8> mask{};
    std::memcpy(mask.data(), bits + i, bit_bytes);
    hn::StoreU(mirrored(hn::VecFromMask(db, hn::LoadMaskBits(db, mask.data()))), db, greys + 8 * i);
  }
  widen_plain(bits + i, count - i, greys + 8 * i);
}

inline void dither(const std::uint8_t* greys, int count, int y, std::uint8_t* bits) {
  constexpr hn::Repartition<std::uint64_t, decltype(df)> rows;
  std::uint64_t row = 0;
  std::memcpy(&row, dither_thresholds[y % 8].data(), sizeof row);
  const auto darkest_white = mirrored(hn::BitCast(db, hn::Set(rows, row)));
  int i = 0;
  for (; i + bit_bytes <= count; i += bit_bytes) {
    const auto pixels = mirrored(hn::LoadU(db, greys + 8 * i));
    std::array<std::uint8_t, 8> mask{};
    hn::StoreMaskBits(db, hn::Max(pixels, darkest_white) == pixels, mask.data());
    std::memcpy(bits + i, mask.data(), bit_bytes);
  }
  dither_plain(greys + 8 * i, count - i, y, bits + i);
}

}  // namespace anima::detail::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
