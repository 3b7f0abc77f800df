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
#include "sound/kernels/noise_rows-inl.hpp"
#include "sound/kernels/oscillator_bank.hpp"

HWY_BEFORE_NAMESPACE();
namespace anima::detail::sound::HWY_NAMESPACE {

inline constexpr int row_vectors = row_frames / lanes;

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

HWY_INLINE void rotate_rows(Rotation by, Oscillator& oscillator) {
  for (int r = 0; r < chunk_rows; r += row_lanes) {
    float* const cos = oscillator.row_cos() + r;
    float* const sin = oscillator.row_sin() + r;
    store_product(hn::Set(rows, by.cos), hn::Set(rows, by.sin), hn::LoadU(rows, cos),
                  hn::LoadU(rows, sin), cos, sin);
  }
}

/// Eight vectors of a chunk, which stay in registers while every oscillator is added to them.
struct RowSums {
  static constexpr int vectors = 8;
  static constexpr int frames = vectors * lanes;

  // On Arm, GCC would compile implicit constructors for the wrong instruction set.
  HWY_INLINE RowSums() {}
  struct Columns {
    HWY_INLINE Columns() {}

    Floats at[row_vectors];
  };

  HWY_INLINE static Columns load_columns(const std::array<float, row_frames>& from) {
    Columns columns;
    for (int c = 0; c < row_vectors; ++c) columns.at[c] = hn::LoadU(d, from.data() + c * lanes);
    return columns;
  }

  HWY_INLINE void add(const float* row, const Columns& columns) {
    for (int v = 0; v < vectors; ++v) {
      sums[v] =
          hn::MulAdd(all(row[first_row + v / row_vectors]), columns.at[v % row_vectors], sums[v]);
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
