// Makes a chunk from an `OscillatorBank`. Its plain twins are `add_sine` and `add_noise` in
// kernels.cpp.

#if defined(ANIMA_SOUND_BANK_INL_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef ANIMA_SOUND_BANK_INL_HPP
#undef ANIMA_SOUND_BANK_INL_HPP
#else
#define ANIMA_SOUND_BANK_INL_HPP
#endif

#include <hwy/highway.h>

#include <span>

#include "core/prefetch.hpp"
#include "sound/kernels/noise-inl.hpp"
#include "sound/kernels/oscillator_bank.hpp"

HWY_BEFORE_NAMESPACE();
namespace anima::detail::sound::HWY_NAMESPACE {

inline constexpr int row_vectors = row_frames / lanes;

/// One row of a chunk in each lane.
inline constexpr hn::CappedTag<float, chunk_rows> rows;
inline constexpr int row_lanes = static_cast<int>(hn::MaxLanes(rows));
using Rows = hn::Vec<decltype(rows)>;

/// In frames; twice over, for the cosines of an oscillator's rows and for their sines.
inline constexpr float row_starts[]{0, 16, 32, 48, 64, 80, 96, 112, 0, 16, 32, 48, 64, 80, 96, 112};
/// A sine is the cosine of a quarter turn less.
inline constexpr float row_lags[]{0,    0,    0,    0,    0,    0,    0,    0,
                                  .25f, .25f, .25f, .25f, .25f, .25f, .25f, .25f};

HWY_INLINE void tabulate_rows(Chirp phase, Decay decay, float shift, Oscillator& oscillator) {
  for (int i = 0; i < row_frames; i += lanes) {
    const Floats starts = hn::LoadU(d, row_starts + i) + all(shift);
    const Floats turns = at(phase, starts) - hn::LoadU(d, row_lags + i);
    hn::StoreU(levels_at(decay, starts) * cosines(turns), d, oscillator.rows.data() + i);
  }
}

inline void tabulate(Chirp phase, Decay decay, Oscillator& oscillator) {
  for (int i = 0; i < row_frames; i += lanes) {
    const Floats turns = frames_from(i) * all(phase.step);
    const Floats levels = powers_of_two(frames_from(i) * all(decay.slope));
    hn::StoreU(levels * cosines(turns), d, oscillator.column_cos.data() + i);
    hn::StoreU(levels * sines(turns), d, oscillator.column_sin.data() + i);
  }
  tabulate_rows(phase, decay, 0, oscillator);
}

inline void tabulate_carrier(Chirp phase, Decay decay, OscillatorBank& bank) {
  for (int i = 0; i < row_frames; i += lanes) {
    const Floats frames = frames_from(i) + all(0.5f);
    hn::StoreU(cosines(frames * all(phase.step)), d, bank.carrier.column_cos.data() + i);
    hn::StoreU(sines(frames * all(phase.step)), d, bank.carrier.column_sin.data() + i);
    hn::StoreU(powers_of_two(frames * all(decay.slope)), d, bank.carrier_falls.data() + i);
    hn::StoreU(powers_of_two(frames * all(-decay.slope)), d, bank.carrier_rises.data() + i);
  }
  tabulate_rows(phase, decay, -0.5f, bank.carrier);
}

/// Writes (x + iy)(cos + i sin) to `real` and `imaginary`.
HWY_INLINE void store_product(Rows x, Rows y, Rows cos, Rows sin, float* real, float* imaginary) {
  hn::StoreU(hn::MulSub(x, cos, y * sin), rows, real);
  hn::StoreU(hn::MulAdd(x, sin, y * cos), rows, imaginary);
}

HWY_INLINE void rotate_rows(Rotation by, Oscillator& oscillator) {
  for (int r = 0; r < chunk_rows; r += row_lanes) {
    float* const cos = oscillator.row_cos() + r;
    float* const sin = oscillator.row_sin() + r;
    store_product(hn::Set(rows, by.cos), hn::Set(rows, by.sin), hn::LoadU(rows, cos),
                  hn::LoadU(rows, sin), cos, sin);
  }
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

/// Eight vectors of a chunk, which stay in registers while every oscillator is added to them.
struct RowSums {
  static constexpr int vectors = 8;
  static constexpr int frames = vectors * lanes;
  using Columns = std::array<Floats, row_vectors>;

  HWY_INLINE static Columns load_columns(const std::array<float, row_frames>& from) {
    Columns columns;
    for (int c = 0; c < row_vectors; ++c) columns[c] = hn::LoadU(d, from.data() + c * lanes);
    return columns;
  }

  HWY_INLINE void add(const float* row, const Columns& columns) {
    for (int v = 0; v < vectors; ++v) {
      sums[v] =
          hn::MulAdd(all(row[first_row + v / row_vectors]), columns[v % row_vectors], sums[v]);
    }
  }

  /// Sets the sums to the noise. Two frames as far from the line on either side have the same even
  /// part and opposite odd parts, so each of those is worked out once.
  HWY_INLINE void start_with_noise(const OscillatorBank& bank, const NoiseRows& noise) {
    for (int c = 0; c < row_vectors; ++c) {
      const Floats knots = (frames_from(c * lanes) + all(0.5f)) * all(noise.pace);
      const Floats square = knots * knots;
      const Floats cos = hn::LoadU(d, noise.carrier->column_cos.data() + c * lanes);
      const Floats sin = hn::LoadU(d, noise.carrier->column_sin.data() + c * lanes);
      const Floats knots_cos = knots * cos;
      const Floats knots_sin = knots * sin;
      const Floats falls = hn::LoadU(d, bank.carrier_falls.data() + c * lanes);
      const Floats rises = hn::LoadU(d, bank.carrier_rises.data() + c * lanes);
      for (int line = row_vectors; line < vectors; line += 2 * row_vectors) {
        const int row = first_row + line / row_vectors;
        const auto two_terms = [&](const float(*terms)[chunk_rows], int n) HWY_ATTR {
          return hn::MulAdd(all(terms[n + 2][row]), square, all(terms[n][row]));
        };
        const Floats even =
            hn::MulAdd(two_terms(noise.sin, 0), cos, two_terms(noise.cos, 1) * knots_sin);
        const Floats odd =
            hn::MulAdd(two_terms(noise.cos, 0), sin, two_terms(noise.sin, 1) * knots_cos);
        sums[line + c] =
            hn::MulAdd(even + odd, falls, load(noise.bends, row * row_frames + c * lanes));
        sums[line - 1 - c] = hn::Reverse(d, (even - odd) * rises) +
                             load(noise.bends, row * row_frames - (c + 1) * lanes);
      }
    }
  }

  /// For the frames from `frame` on.
  template <bool noisy>
  HWY_INLINE void start(int frame, const OscillatorBank& bank, const NoiseRows& noise) {
    first_row = frame / row_frames;
    if constexpr (noisy) {
      start_with_noise(bank, noise);
    } else {
      for (Floats& sum : sums) sum = all(0);
    }
  }

  int first_row;
  Floats sums[vectors];
};

/// The two places that a bank's frames are added to.
struct MonoOutput {
  HWY_INLINE void add(std::size_t /*chunk*/, int start, const RowSums& part) const {
    for (int v = 0; v < RowSums::vectors; ++v) {
      float* const at = mono + start + v * lanes;
      hn::StoreU(hn::LoadU(d, at) + part.sums[v], d, at);
    }
  }

  float* mono;
};

struct StereoOutput {
  HWY_INLINE void add(std::size_t chunk, int start, const RowSums& part) const {
    for (int v = 0; v < RowSums::vectors; ++v) {
      const std::size_t frame = chunk * chunk_frames + static_cast<std::size_t>(start + v * lanes);
      add_product(all(gains.left), part.sums[v], left + frame);
      add_product(all(gains.right), part.sums[v], right + frame);
    }
  }

  Gains gains;
  float* left;
  float* right;
};

/// Adds chunk number `chunk` of a call to `out`.
template <bool noisy, class Output>
HWY_INLINE void add_chunk(OscillatorBank& bank, const NoiseRows& noise, std::size_t chunk,
                          const Output& out) {
  const std::span sines{bank.oscillators.data(), static_cast<std::size_t>(bank.sines)};
  HWY_UNROLL(2)
  for (int start = 0; start < chunk_frames; start += RowSums::frames) {
    RowSums part;
    part.start<noisy>(start, bank, noise);
    for (const Oscillator& sine : sines) {
      part.add(sine.row_sin(), RowSums::load_columns(sine.column_cos));
      part.add(sine.row_cos(), RowSums::load_columns(sine.column_sin));
    }
    out.add(chunk, start, part);
  }
  for (std::size_t s = 0; s < sines.size(); ++s) rotate_rows(bank.rotations[s], sines[s]);
}

template <class Output>
HWY_INLINE void add_chunks(OscillatorBank& bank, std::span<const SplinePlace> places,
                           const Output& out) {
  NoiseRows noise[most_bank_chunks];
  const std::size_t count = places.size();
  if (!bank.has_noise) {
    for (std::size_t c = 0; c < count; ++c) add_chunk<false>(bank, noise[c], c, out);
    return;
  }
  std::uint32_t knotted = 0;
  for (std::size_t c = 0; c < count; ++c)
    knotted |= knotted_rows(places[c], bank.knot_pace) << c * chunk_rows;
  // The sines arrive in the cache while the noise of all the chunks is worked out.
  const auto* sines = reinterpret_cast<const std::byte*>(bank.oscillators.data());
  for (std::size_t at = 0; at < bank.sines * sizeof(Oscillator); at += 64) prefetch(sines + at);
  for (std::size_t c = 0; c < count; ++c) {
    find_noise_rows(bank, places[c], bank.knot_pace, bank.carrier, noise[c]);
    rotate_rows(bank.carrier_rotation, bank.carrier);
  }
  find_bends(bank, knotted, noise);
  for (std::size_t c = 0; c < count; ++c) add_chunk<true>(bank, noise[c], c, out);
}

inline void add_bank(OscillatorBank& bank, SplinePlace place, Chunk& out) {
  add_chunks(bank, {&place, 1}, MonoOutput{out.data()});
}

inline void mix_bank(OscillatorBank& bank, std::span<const SplinePlace> places, Gains gains,
                     float* left, float* right) {
  add_chunks(bank, places, StereoOutput{gains, left, right});
}

}  // namespace anima::detail::sound::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
