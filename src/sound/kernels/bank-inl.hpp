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

inline void tabulate(Chirp phase, Decay decay, Oscillator& oscillator) {
  std::array<float, row_frames> row_cos;
  std::array<float, row_frames> row_sin;
  for (int i = 0; i < row_frames; i += lanes) {
    const Floats turns = frames_from(i) * all(phase.step);
    const Floats levels = powers_of_two(frames_from(i) * all(decay.slope));
    hn::StoreU(levels * cosines(turns), d, oscillator.column_cos.data() + i);
    hn::StoreU(levels * sines(turns), d, oscillator.column_sin.data() + i);
    if (i >= chunk_rows) continue;
    const Floats starts = frames_from(i) * all(row_frames);
    hn::StoreU(levels_at(decay, starts) * cosines(at(phase, starts)), d, row_cos.data() + i);
    hn::StoreU(levels_at(decay, starts) * sines(at(phase, starts)), d, row_sin.data() + i);
  }
  std::copy_n(row_cos.begin(), chunk_rows, oscillator.row_cos.begin());
  std::copy_n(row_sin.begin(), chunk_rows, oscillator.row_sin.begin());
}

/// Writes (x + iy)(cos + i sin) to `real` and `imaginary`.
HWY_INLINE void store_product(Rows x, Rows y, Rows cos, Rows sin, float* real, float* imaginary) {
  hn::StoreU(hn::MulSub(x, cos, y * sin), rows, real);
  hn::StoreU(hn::MulAdd(x, sin, y * cos), rows, imaginary);
}

HWY_INLINE void rotate_rows(Rotation by, Oscillator& oscillator) {
  for (int r = 0; r < chunk_rows; r += row_lanes) {
    float* const cos = oscillator.row_cos.data() + r;
    float* const sin = oscillator.row_sin.data() + r;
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

/// Across a row the spline is a cubic in the frame, but for a knot that may fall inside it. Turned
/// by the row's carrier, it weights the carrier's columns as a sine's row does.
struct NoiseRows {
  static constexpr int terms = 4;

  /// Each term of the cubic times the carrier, and then the last one's jump at the knot.
  alignas(32) float cos[terms + 1][chunk_rows];
  float sin[terms + 1][chunk_rows];
  /// In knots, from the row's start to the next one; and a bit for each row that reaches it.
  float distance[chunk_rows];
  std::uint32_t knotted = 0;
};

/// Also moves the carrier on to the chunk after.
HWY_INLINE void find_noise_rows(OscillatorBank& bank, SplinePlace place, NoiseRows& noise) {
  const std::size_t first = find_knot(bank, place.knot);
  const float pace = bank.knot_pace;
  for (int r = 0; r < chunk_rows; r += row_lanes) {
    const Rows position = hn::MulAdd(hn::LoadU(rows, frame_numbers.data() + r),
                                     hn::Set(rows, pace * row_frames), hn::Set(rows, place.way));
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
    const Rows cos = hn::LoadU(rows, bank.carrier.row_cos.data() + r);
    const Rows sin = hn::LoadU(rows, bank.carrier.row_sin.data() + r);
    for (int n = 0; n <= NoiseRows::terms; ++n) {
      store_product(x[n], y[n], cos, sin, noise.cos[n] + r, noise.sin[n] + r);
    }
    const Rows distance = hn::Set(rows, 1) - t;
    hn::StoreU(distance, rows, noise.distance + r);
    std::uint8_t bits[8] = {};
    hn::StoreMaskBits(rows, hn::Lt(distance, hn::Set(rows, pace * (row_frames - 1))), bits);
    noise.knotted |= std::uint32_t{bits[0]} << r;
  }
  rotate_rows(bank.carrier_rotation, bank.carrier);
}

/// Past a knot, the spline leaves the cubic of its row by the cube of the distance. The knots of
/// all the chunks share one loop, whose end the processor cannot foresee.
template <class Output>
HWY_INLINE void add_knots(const OscillatorBank& bank, std::span<const NoiseRows> chunks,
                          const Output& out) {
  std::uint32_t left = 0;
  for (std::size_t c = 0; c < chunks.size(); ++c) left |= chunks[c].knotted << c * chunk_rows;
  for (; left != 0; left &= left - 1) {
    const std::size_t knot = hwy::Num0BitsBelowLS1Bit_Nonzero32(left);
    const NoiseRows& noise = chunks[knot / chunk_rows];
    const std::size_t row = knot % chunk_rows;
    const Floats distance = all(noise.distance[row]);
    const Floats jump_sin = all(noise.sin[NoiseRows::terms][row]);
    const Floats jump_cos = all(noise.cos[NoiseRows::terms][row]);
    for (int i = 0; i < row_frames; i += lanes) {
      const Floats past = hn::Max(frames_from(i) * all(bank.knot_pace) - distance, all(0));
      const Floats jump = hn::MulAdd(jump_sin, hn::LoadU(d, bank.carrier.column_cos.data() + i),
                                     jump_cos * hn::LoadU(d, bank.carrier.column_sin.data() + i));
      out.add(knot * row_frames + i, (past * past) * (past * jump));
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

  /// Sets the sums to the noise: each row's two cubics, times the carrier's columns.
  HWY_INLINE void start_with_noise(const NoiseRows& noise, const OscillatorBank& bank) {
    for (int v = 0; v < vectors; ++v) {
      const int row = first_row + v / row_vectors;
      const int column = v % row_vectors * lanes;
      const Floats knots_on = frames_from(column) * all(bank.knot_pace);
      const auto cubic = [&](const float(*terms)[chunk_rows]) HWY_ATTR {
        Floats sum = all(terms[3][row]);
        for (int n = 2; n >= 0; --n) sum = hn::MulAdd(sum, knots_on, all(terms[n][row]));
        return sum;
      };
      sums[v] =
          hn::MulAdd(cubic(noise.sin), hn::LoadU(d, bank.carrier.column_cos.data() + column),
                     cubic(noise.cos) * hn::LoadU(d, bank.carrier.column_sin.data() + column));
    }
  }

  int first_row;
  Floats sums[vectors];
};

/// The two places that a bank's frames are added to.
struct MonoOutput {
  HWY_INLINE void add(std::size_t frame, Floats samples) const {
    hn::StoreU(hn::LoadU(d, mono + frame) + samples, d, mono + frame);
  }

  float* mono;
};

struct StereoOutput {
  HWY_INLINE void add(std::size_t frame, Floats samples) const {
    add_product(all(gains.left), samples, left + frame);
    add_product(all(gains.right), samples, right + frame);
  }

  Gains gains;
  float* left;
  float* right;
};

/// Adds one chunk, but for its knots, to `out` from `frame` on.
template <bool noisy, class Output>
HWY_INLINE void add_chunk(OscillatorBank& bank, const NoiseRows& noise, std::size_t frame,
                          const Output& out) {
  const std::span sines{bank.oscillators.data(), static_cast<std::size_t>(bank.sines)};
  HWY_UNROLL(2)
  for (int start = 0; start < chunk_frames; start += RowSums::frames) {
    RowSums part;
    part.first_row = start / row_frames;
    if constexpr (noisy) {
      part.start_with_noise(noise, bank);
    } else {
      for (Floats& sum : part.sums) sum = all(0);
    }
    for (const Oscillator& sine : sines) {
      part.add(sine.row_sin.data(), RowSums::load_columns(sine.column_cos));
      part.add(sine.row_cos.data(), RowSums::load_columns(sine.column_sin));
    }
    for (int v = 0; v < RowSums::vectors; ++v) {
      out.add(frame + static_cast<std::size_t>(start + v * lanes), part.sums[v]);
    }
  }
  for (std::size_t s = 0; s < sines.size(); ++s) rotate_rows(bank.rotations[s], sines[s]);
}

template <class Output>
HWY_INLINE void add_chunks(OscillatorBank& bank, std::span<const SplinePlace> places,
                           const Output& out) {
  NoiseRows noise[most_bank_chunks];
  const std::size_t count = places.size();
  if (!bank.has_noise) {
    for (std::size_t c = 0; c < count; ++c) add_chunk<false>(bank, noise[c], c * chunk_frames, out);
    return;
  }
  // The sines arrive in the cache while the noise of all the chunks is worked out.
  const auto* sines = reinterpret_cast<const std::byte*>(bank.oscillators.data());
  for (std::size_t at = 0; at < bank.sines * sizeof(Oscillator); at += 64) prefetch(sines + at);
  for (std::size_t c = 0; c < count; ++c) find_noise_rows(bank, places[c], noise[c]);
  for (std::size_t c = 0; c < count; ++c) add_chunk<true>(bank, noise[c], c * chunk_frames, out);
  add_knots(bank, {noise, count}, out);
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
