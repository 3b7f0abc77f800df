// Turns the noise of an `OscillatorBank` into a cubic for each row of a chunk. The sums of
// bank-inl.hpp start from these.

#if defined(ANIMA_SOUND_NOISE_ROWS_INL_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef ANIMA_SOUND_NOISE_ROWS_INL_HPP
#undef ANIMA_SOUND_NOISE_ROWS_INL_HPP
#else
#define ANIMA_SOUND_NOISE_ROWS_INL_HPP
#endif

#include <hwy/highway.h>

#include <array>
#include <cstdint>

#include "sound/kernels/noise-inl.hpp"
#include "sound/kernels/oscillator_bank.hpp"

HWY_BEFORE_NAMESPACE();
namespace anima::detail::sound::HWY_NAMESPACE {

/// One row of a chunk in each lane.
inline constexpr hn::CappedTag<float, chunk_rows> rows;
inline constexpr int row_lanes = static_cast<int>(hn::MaxLanes(rows));
using Rows = hn::Vec<decltype(rows)>;

/// A vector may have lanes for twice as many rows as there are.
template <class Vector>
HWY_INLINE Rows first_rows(Vector vector) {
  if constexpr (hn::MaxLanes(hn::DFromV<Vector>()) > row_lanes) {
    return hn::LowerHalf(vector);
  } else {
    return vector;
  }
}

/// In frames; twice over, for the cosines of an oscillator's rows and for their sines.
inline constexpr float row_starts[]{0, 16, 32, 48, 64, 80, 96, 112, 0, 16, 32, 48, 64, 80, 96, 112};

/// Writes (x + iy)(cos + i sin) to `real` and `imaginary`.
HWY_INLINE void store_product(Rows x, Rows y, Rows cos, Rows sin, float* real, float* imaginary) {
  hn::StoreU(hn::MulSub(x, cos, y * sin), rows, real);
  hn::StoreU(hn::MulAdd(x, sin, y * cos), rows, imaginary);
}

/// Where knot `first` lies in the bank's knots, which are made afresh when too few follow it.
HWY_INLINE std::size_t find_knot(OscillatorBank& bank, std::uint32_t first) {
  constexpr auto capacity = OscillatorBank::knot_capacity;
  if (!bank.has_knots || first - bank.first_knot > capacity - (chunk_rows + 4)) {
    make_knots(first, capacity, bank.knot_x.data(), bank.knot_y.data());
    bank.first_knot = first;
    bank.has_knots = true;
  }
  return first - bank.first_knot;
}

/// A row of the noise has one knot at most. About that knot, or the next after the row, the spline
/// is a cubic in the distance, and only its last term differs on the two sides. Turned by the
/// carrier at the row's start, it weights the carrier's columns as a sine's row does.
struct alignas(64) NoiseRows {
  /// The lowest power first, and then what the cube's term gains before the knot.
  using Terms = float[5][chunk_rows];

  Terms cos;
  Terms sin;
  // In knots: how far each row starts from its knot, and each column lies from the row's start.
  float starts[chunk_rows];
  std::array<float, row_frames> columns;
};

/// One coordinate's `NoiseRows::Terms`, about the end of segment `pick` of `knots`. They are still
/// to be divided by 1, 2, 2, 6 and 6.
template <class Indices>
HWY_INLINE std::array<Rows, 5> spline_terms(const float* knots, Indices pick) {
  const auto knot = [&](int k)
                        HWY_ATTR { return hn::TableLookupLanes(hn::LoadU(rows, knots + k), pick); };
  const Rows k[] = {knot(0), knot(1), knot(2), knot(3), knot(4)};
  const Rows first[] = {k[1] - k[0], k[2] - k[1], k[3] - k[2], k[4] - k[3]};
  const Rows second[] = {first[1] - first[0], first[2] - first[1], first[3] - first[2]};
  const Rows after = second[2] - second[1];
  return {hn::MulAdd(second[1], hn::Set(rows, 1.f / 6), k[2]), k[3] - k[1], second[1], after,
          second[1] - second[0] - after};
}

/// `pace` is in knots a frame.
HWY_INLINE void find_noise_rows(OscillatorBank& bank, SplinePlace place, float pace,
                                const Oscillator& carrier, NoiseRows& noise) {
  const std::size_t first = find_knot(bank, place.knot);
  for (int i = 0; i < row_frames; i += lanes) {
    hn::StoreU(frames_from(i) * all(pace), d, noise.columns.data() + i);
  }
  for (int r = 0; r < chunk_rows; r += row_lanes) {
    const Rows position =
        hn::MulAdd(hn::LoadU(rows, row_starts + r), hn::Set(rows, pace), hn::Set(rows, place.way));
    const Rows whole = hn::Floor(position);
    hn::StoreU(position - whole - hn::Set(rows, 1), rows, noise.starts + r);
    const float base = r == 0 ? 0 : hn::GetLane(whole);
    const Rows segment = whole - hn::Set(rows, base);
    // A whole number that is added to 2^23 lies in the low bits of the float.
    const hn::RebindToSigned<decltype(rows)> indices;
    const auto pick =
        hn::IndicesFromVec(rows, hn::BitCast(indices, segment + hn::Set(rows, 0x1p23f)) &
                                     hn::Set(indices, row_lanes - 1));
    const std::size_t at = first + static_cast<std::size_t>(base);
    const auto x = spline_terms(bank.knot_x.data() + at, pick);
    const auto y = spline_terms(bank.knot_y.data() + at, pick);
    constexpr float shares[]{1, 1.f / 2, 1.f / 2, 1.f / 6, 1.f / 6};
    for (std::size_t n = 0; n < x.size(); ++n) {
      store_product(x[n], y[n], hn::LoadU(rows, carrier.row_cos() + r) * hn::Set(rows, shares[n]),
                    hn::LoadU(rows, carrier.row_sin() + r) * hn::Set(rows, shares[n]),
                    noise.cos[n] + r, noise.sin[n] + r);
    }
  }
}

}  // namespace anima::detail::sound::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
