// Turns the noise of an `OscillatorBank` into a cubic for each pair of rows of a chunk, and what
// its knots add to that. The sums of bank-inl.hpp start from these.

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

/// One coordinate of the spline as a cubic from `t` of the way through segment `pick` of `knots`:
/// its four terms, lowest power first, and how the last of them jumps at the next knot.
template <class Indices>
HWY_INLINE std::array<Rows, 5> spline_terms(const float* knots, Indices pick, Rows t) {
  const auto knot = [&](int k)
                        HWY_ATTR { return hn::TableLookupLanes(hn::LoadU(rows, knots + k), pick); };
  const auto times = [](float factor) HWY_ATTR { return hn::Set(rows, factor); };
  const Rows k[] = {knot(0), knot(1), knot(2), knot(3), knot(4)};
  const Rows first[] = {k[1] - k[0], k[2] - k[1], k[3] - k[2], k[4] - k[3]};
  const Rows second[] = {first[1] - first[0], first[2] - first[1], first[3] - first[2]};
  const Rows third = second[1] - second[0];
  // The cubic from the segment's start, and then Horner's scheme to move it on by t.
  const Rows cube = third * times(1.f / 6);
  const Rows square = second[0] * times(0.5f);
  const Rows lift = cube * t;
  const Rows once = square + lift;
  const Rows slope = hn::MulAdd(once, t, first[0] + square);
  const Rows twice = once + lift;
  return {hn::MulAdd(slope, t, hn::MulAdd(second[0], times(1.f / 6), k[1])),
          hn::MulAdd(twice, t, slope), twice + lift, cube,
          hn::MulSub(second[2] - second[1], times(1.f / 6), cube)};
}

/// The noise is made two rows at a time, outwards from the line between them. There the spline is a
/// cubic in the distance, but for a knot that may fall inside either row. Turned by the carrier on
/// that line, it weights the carrier's columns as a sine's row does.
struct alignas(64) NoiseRows {
  static constexpr int terms = 4;

  /// What the knots add to each frame.
  Chunk bends;

  /// Each term of a row's cubic times the carrier, and then the last one's jump at the knot. Of the
  /// first row of a pair, only the jump is used.
  float cos[terms + 1][chunk_rows];
  float sin[terms + 1][chunk_rows];
  /// How far beyond its row's knot a frame is, away from the line: its column × slope − offset.
  float slope[chunk_rows];
  float offset[chunk_rows];
  /// In knots a frame.
  float pace;
  const Oscillator* carrier;
};

/// In frames. The first row of a pair ends exactly where the second starts, so that rounding cannot
/// give a knot to both or to neither.
inline constexpr float spline_starts[]{0, 15.5f, 32, 47.5f, 64, 79.5f, 96, 111.5f};
inline constexpr float spline_ends[]{15.5f, 31, 47.5f, 63, 79.5f, 95, 111.5f, 127};

/// In knots.
HWY_INLINE Rows spline_positions(const float* frames, SplinePlace place, float pace) {
  return hn::MulAdd(hn::LoadU(rows, frames), hn::Set(rows, pace), hn::Set(rows, place.way));
}

/// A bit for each row that has a knot. Called well before `find_bends`, it lets the processor find
/// the end of that loop while it still has other work in hand.
HWY_INLINE std::uint32_t knotted_rows(SplinePlace place, float pace) {
  std::uint32_t knotted = 0;
  for (int r = 0; r < chunk_rows; r += row_lanes) {
    const Rows knot = hn::Floor(spline_positions(spline_ends + r, place, pace));
    std::uint8_t bits[8] = {};
    hn::StoreMaskBits(rows, hn::Lt(spline_positions(spline_starts + r, place, pace), knot), bits);
    knotted |= std::uint32_t{bits[0]} << r;
  }
  return knotted;
}

HWY_INLINE void find_noise_rows(OscillatorBank& bank, SplinePlace place, float pace,
                                const Oscillator& carrier, NoiseRows& noise) {
  static constexpr float outwards[]{-1, 1, -1, 1, -1, 1, -1, 1};
  const std::size_t first = find_knot(bank, place.knot);
  for (int i = 0; i < chunk_frames; i += lanes) hn::Store(all(0), d, noise.bends.data() + i);
  noise.pace = pace;
  noise.carrier = &carrier;
  for (int r = 0; r < chunk_rows; r += row_lanes) {
    const Rows position = spline_positions(spline_starts + r, place, pace);
    const Rows whole = hn::Floor(position);
    const Rows t = position - whole;
    const float base = r == 0 ? 0 : hn::GetLane(whole);
    const Rows segment = whole - hn::Set(rows, base);
    // A whole number that is added to 2^23 lies in the low bits of the float.
    const hn::RebindToSigned<decltype(rows)> indices;
    const auto pick =
        hn::IndicesFromVec(rows, hn::BitCast(indices, segment + hn::Set(rows, 0x1p23f)) &
                                     hn::Set(indices, row_lanes - 1));
    const std::size_t at = first + static_cast<std::size_t>(base);
    const auto x = spline_terms(bank.knot_x.data() + at, pick, t);
    const auto y = spline_terms(bank.knot_y.data() + at, pick, t);
    const Rows cos = hn::LoadU(rows, carrier.row_cos() + r);
    const Rows sin = hn::LoadU(rows, carrier.row_sin() + r);
    for (int n = 0; n <= NoiseRows::terms; ++n) {
      store_product(x[n], y[n], cos, sin, noise.cos[n] + r, noise.sin[n] + r);
    }
    const Rows knot = whole + hn::Set(rows, 1);
    const Rows sign = hn::LoadU(rows, outwards + r);
    hn::StoreU(sign * hn::Set(rows, pace), rows, noise.slope + r);
    hn::StoreU(sign * (knot - spline_positions(row_starts + r, place, pace)), rows,
               noise.offset + r);
  }
}

/// Beyond a knot, the spline leaves the cubic of its pair by the cube of the distance. The knots of
/// all the chunks share one loop, whose end the processor cannot foresee.
HWY_INLINE void find_bends(const OscillatorBank& bank, std::uint32_t knotted, NoiseRows* chunks) {
  for (std::uint32_t left = knotted; left != 0; left &= left - 1) {
    const std::size_t knot = hwy::Num0BitsBelowLS1Bit_Nonzero32(left);
    NoiseRows& noise = chunks[knot / chunk_rows];
    const std::size_t row = knot % chunk_rows;
    const Floats jump_sin = all(noise.sin[NoiseRows::terms][row]);
    const Floats jump_cos = all(noise.cos[NoiseRows::terms][row]);
    for (int i = 0; i < row_frames; i += lanes) {
      const Floats past = hn::Max(
          hn::MulSub(frames_from(i), all(noise.slope[row]), all(noise.offset[row])), all(0));
      const Floats jump = hn::MulAdd(jump_sin, hn::LoadU(d, noise.carrier->column_cos.data() + i),
                                     jump_cos * hn::LoadU(d, noise.carrier->column_sin.data() + i));
      const Floats falls = hn::LoadU(d, bank.carrier_falls.data() + i);
      hn::Store((past * past) * (past * falls) * jump, d,
                noise.bends.data() + row * row_frames + i);
    }
  }
}

}  // namespace anima::detail::sound::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
