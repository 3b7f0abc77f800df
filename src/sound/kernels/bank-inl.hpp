// Makes a chunk from an `OscillatorBank`. Its plain twins are `add_sine` and `add_noise` in
// kernels.cpp.

#if defined(ANIMA_SOUND_BANK_INL_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef ANIMA_SOUND_BANK_INL_HPP
#undef ANIMA_SOUND_BANK_INL_HPP
#else
#define ANIMA_SOUND_BANK_INL_HPP
#endif

#include <hwy/highway.h>

#include <algorithm>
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

inline void tabulate(Chirp phase, Decay decay, Oscillator& oscillator) {
  for (int i = 0; i < row_frames; i += lanes) {
    const Floats turns = frames_from(i) * all(phase.step);
    const Floats levels = powers_of_two(frames_from(i) * all(decay.slope));
    hn::StoreU(levels * cosines(turns), d, oscillator.column_cos.data() + i);
    hn::StoreU(levels * sines(turns), d, oscillator.column_sin.data() + i);
    const Floats starts = hn::LoadU(d, row_starts + i);
    const Floats row_turns = at(phase, starts) - hn::LoadU(d, row_lags + i);
    hn::StoreU(levels_at(decay, starts) * cosines(row_turns), d, oscillator.rows.data() + i);
  }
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

  /// One of a row's two cubics, at `distances` from its knot.
  HWY_INLINE static Columns cubic(const NoiseRows::Terms& terms, int row,
                                  const Columns& distances) {
    Columns sum;
    for (int c = 0; c < row_vectors; ++c) {
      // On Zen 3 a blend would take the place of a multiply, which these do not.
      const Ints before = hn::BroadcastSignBit(hn::BitCast(di, distances.at[c]));
      sum.at[c] = all(terms[3][row]) + hn::And(hn::BitCast(d, before), all(terms[4][row]));
    }
    for (int n = 2; n >= 0; --n) {
      for (int c = 0; c < row_vectors; ++c) {
        sum.at[c] = hn::MulAdd(sum.at[c], distances.at[c], all(terms[n][row]));
      }
    }
    return sum;
  }

  /// Sets the sums to the noise, or to silence, of the frames from `frame` on.
  HWY_INLINE void start(int frame, bool noisy, const Oscillator& carrier, const NoiseRows& noise) {
    first_row = frame / row_frames;
    if (!noisy) {
      for (Floats& sum : sums) sum = all(0);
      return;
    }
    for (int v = 0; v < vectors; v += row_vectors) {
      const int row = first_row + v / row_vectors;
      Columns distances = load_columns(noise.columns);
      for (Floats& distance : distances.at) distance += all(noise.starts[row]);
      // One cubic at a time, or the compiler runs out of registers.
      const Columns sin = cubic(noise.sin, row, distances);
      for (int c = 0; c < row_vectors; ++c)
        sums[v + c] = sin.at[c] * load_columns(carrier.column_cos).at[c];
      const Columns cos = cubic(noise.cos, row, distances);
      for (int c = 0; c < row_vectors; ++c) {
        sums[v + c] = hn::MulAdd(cos.at[c], load_columns(carrier.column_sin).at[c], sums[v + c]);
      }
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
    const Gains gains = chunks[chunk].gains;
    const Channels out = chunks[chunk].out;
    for (int v = 0; v < RowSums::vectors; ++v) {
      add_product(all(gains.left), part.sums[v], out.left + start + v * lanes);
      add_product(all(gains.right), part.sums[v], out.right() + start + v * lanes);
    }
  }

  std::span<const SteadyChunk> chunks;
};

/// Getting a chunk ready takes long chains of sums. Each stage is done for this many chunks before
/// the next, so that the processor has other work while it waits for one.
inline constexpr std::size_t staged_chunks = 8;

template <class Output>
HWY_INLINE void add_chunks(std::span<const SteadyChunk> chunks, const Output out) {
  NoiseRows noise[staged_chunks];
  for (std::size_t c = 0; c < chunks.size(); ++c) {
    OscillatorBank& bank = *chunks[c].bank;
    // The sines arrive in the cache while the noise is worked out.
    if (c == 0 || chunks[c - 1].bank != &bank) {
      for (const Oscillator& sine : bank.steady_sines()) {
        prefetch(&sine.column_cos);
        prefetch(&sine.column_sin);
        prefetch(&sine.rows);
      }
    }
    if (!bank.has_noise) continue;
    find_noise_rows(bank, chunks[c].spline, bank.knot_pace, bank.carrier, noise[c]);
    rotate_rows(bank.carrier_rotation, bank.carrier);
  }
  for (std::size_t c = 0; c < chunks.size(); ++c) {
    OscillatorBank& bank = *chunks[c].bank;
    const std::span sines = bank.steady_sines();
    HWY_UNROLL(2)
    for (int start = 0; start < chunk_frames; start += RowSums::frames) {
      RowSums part;
      part.start(start, bank.has_noise, bank.carrier, noise[c]);
      for (const Oscillator& sine : sines) {
        part.add(sine.row_sin(), RowSums::load_columns(sine.column_cos));
        part.add(sine.row_cos(), RowSums::load_columns(sine.column_sin));
      }
      out.add(c, start, part);
    }
    for (std::size_t s = 0; s < sines.size(); ++s) rotate_rows(bank.rotations[s], sines[s]);
  }
}

inline void add_bank(const SteadyChunk& chunk, Chunk& out) {
  add_chunks({&chunk, 1}, MonoOutput{out.data()});
}

inline void mix_banks(std::span<const SteadyChunk> chunks) {
  for (std::size_t c = 0; c < chunks.size(); c += staged_chunks) {
    const auto staged = chunks.subspan(c, std::min(staged_chunks, chunks.size() - c));
    add_chunks(staged, StereoOutput{staged});
  }
}

}  // namespace anima::detail::sound::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
