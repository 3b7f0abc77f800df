// Makes chunks from an `OscillatorBank` that glides: its pitch is flat in each chunk, but differs
// from one to the next. Its plain twins are `add_sine` and `add_noise` in kernels.cpp.
//
// No column can be kept, so a sine takes another way. Two vectors of it, the seeds, come from a
// polynomial, and each of the rest from the two before it, as a resonator's samples do.

#if defined(ANIMA_SOUND_GLIDE_INL_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef ANIMA_SOUND_GLIDE_INL_HPP
#undef ANIMA_SOUND_GLIDE_INL_HPP
#else
#define ANIMA_SOUND_GLIDE_INL_HPP
#endif

#include <hwy/highway.h>

#include <algorithm>
#include <array>
#include <span>

#include "core/maths.hpp"
#include "sound/kernels/bank-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace anima::detail::sound::HWY_NAMESPACE {

static_assert(OscillatorBank::most_sines == chunk_rows, "`Rows` also holds one of each sine");

/// How many frames follow from one pair of seeds. Errors grow as the square of the vectors.
inline constexpr int seeded_frames = std::min(16 * lanes, chunk_frames);

/// Of a phase from -1/2 to 1/2, within 6e-7. A cosine is the sine of what its phase lacks of a
/// quarter turn, and so narrow a range needs few terms.
HWY_INLINE Floats near_cosines(Floats turns) {
  constexpr std::array<float, 4> series{-70.9932116f, 81.3407482f, -41.3371418f, 6.28316404f};
  const Floats x = all(0.25f) - hn::Abs(turns);
  return x * polynomials(series, x * x);
}

inline void tabulate_glide(Decay decay, std::size_t sine, Fadings& fadings) {
  for (int i = 0; i < 2 * lanes; i += lanes) {
    hn::StoreU(levels_at(decay, frames_from(i)), d, fadings.seed_sizes[sine].data() + i);
  }
  fadings.vector_falls[sine] = two_to_the(decay.slope * lanes);
  fadings.seed_falls[sine] = two_to_the(decay.slope * seeded_frames);
}

/// The sines of one chunk. Each stage is done for all of them before the next, so that the
/// processor has other work while it waits for one.
struct GlidingSines {
  /// On Arm, GCC would compile an implicit one for the wrong instruction set.
  HWY_INLINE GlidingSines() {}

  static constexpr int most = OscillatorBank::most_sines;
  static constexpr int seed_pairs = chunk_frames / seeded_frames;

  HWY_INLINE void find_phases(const OscillatorBank& bank, const GlidePlace& place) {
    // Added and taken off again, it rounds a double to a whole number on any target.
    constexpr double rounder = 0x1.8p52;
    for (int pair = 0; pair < seed_pairs; ++pair) {
      const double centre = place.turns + place.step * (pair * seeded_frames + lanes);
      // GCC makes vectors of this loop only if it has not unrolled it first.
      HWY_UNROLL(1)
      for (std::size_t s = 0; s < most; ++s) {
        const double turns = bank.ratios[s] * centre - 0.25;
        centres[pair][s] = static_cast<float>(turns - ((turns + rounder) - rounder));
        steps[s] = static_cast<float>(bank.ratios[s] * place.step);
      }
    }
  }

  HWY_INLINE void find_pulls(const Fadings& fadings) {
    for (int s = 0; s < most; s += row_lanes) {
      const Rows half = near_turns(hn::LoadU(rows, steps + s) * hn::Set(rows, lanes / 2));
      const Rows sin = near_sines(half);
      const Rows cos = near_sines(hn::Set(rows, 0.25f) - hn::Abs(half));
      // Of the two ways to the cosine of twice that, the one with the smaller square is exact.
      const Rows square = hn::Min(sin * sin, cos * cos);
      const Rows pull = hn::CopySign(hn::NegMulAdd(square, hn::Set(rows, 4), hn::Set(rows, 2)),
                                     hn::Abs(cos) - hn::Abs(sin));
      const Rows fall = hn::LoadU(rows, fadings.vector_falls.data() + s);
      hn::StoreU(cos + cos, rows, half_pulls + s);
      hn::StoreU(pull * fall, rows, pulls + s);
      hn::StoreU(fall * fall, rows, damps + s);
    }
  }

  /// Makes one pair of seeds of sine `s`, and fades it to the next pair.
  HWY_INLINE void seed(int s, int pair, Fadings& fadings) {
    // The polynomial's vector lies half in each seed. Half a vector outwards completes them.
    const Floats frames = frames_from(0) - all(lanes / 2);
    const Floats middle =
        near_cosines(near_turns(hn::MulAdd(frames, all(steps[s]), all(centres[pair][s]))));
    const Floats outer =
        hn::MulSub(all(half_pulls[s]), middle, hn::ConcatLowerUpper(d, middle, middle));
    const Floats seeds[]{hn::ConcatLowerLower(d, middle, outer),
                         hn::ConcatUpperUpper(d, outer, middle)};
    for (int v = 0; v < 2; ++v) {
      float* const sizes = fadings.seed_sizes[s].data() + v * lanes;
      const Floats size = hn::LoadU(d, sizes);
      next[pair][s][v] = size * seeds[v];
      hn::StoreU(size * all(fadings.seed_falls[s]), d, sizes);
    }
  }

  /// Adds sine `s` to the sums, which begin at frame `start`.
  HWY_INLINE void add(int s, int start, RowSums& part) {
    Floats(&kept)[2] = next[start / seeded_frames][s];
    const bool goes_on = (start + RowSums::frames) % seeded_frames != 0;
    const Floats pull = all(pulls[s]);
    const Floats damp = all(damps[s]);
    Floats waves[]{kept[0], kept[1]};
    for (int v = 0; v < RowSums::vectors; ++v) {
      Floats& wave = waves[v % 2];
      part.sums[v] += wave;
      wave = hn::MulSub(pull, waves[1 - v % 2], damp * wave);
    }
    if (goes_on) std::copy_n(waves, 2, kept);
  }

  /// The two vectors of each sine that are to be added next.
  Floats next[seed_pairs][most][2];
  /// In turns: the phase between two seeds of the cosine that each sine is, and its step.
  float centres[seed_pairs][most];
  float steps[most];
  /// A vector is the last times its pull, less the one before that times its damp.
  float pulls[most];
  float damps[most];
  /// Twice the cosine of how far it turns in half a vector.
  float half_pulls[most];
};

/// Turns the bank's carrier, which is tabulated for a pitch of zero, into that of one chunk.
HWY_INLINE void tune_carrier(const Oscillator& still, const GlidePlace& place,
                             Oscillator& carrier) {
  const Floats step = all(place.carrier_step);
  for (int i = 0; i < row_frames; i += lanes) {
    const Floats turns = near_turns((frames_from(i) + all(0.5f)) * step);
    hn::StoreU(near_cosines(turns), d, carrier.column_cos.data() + i);
    hn::StoreU(near_cosines(near_turns(turns - all(0.25f))), d, carrier.column_sin.data() + i);
    const Floats starts = hn::MulAdd(hn::LoadU(d, row_starts + i) - all(0.5f), step,
                                     all(place.carrier_turns) - hn::LoadU(d, row_lags + i));
    hn::StoreU(hn::LoadU(d, still.rows.data() + i) * near_cosines(near_turns(starts)), d,
               carrier.rows.data() + i);
  }
}

struct RampedOutput {
  HWY_INLINE void add(std::size_t chunk, int start, const RowSums& part) const {
    const GainRamp gains = places[chunk].gains;
    const auto add_side = [&](float first, float step, float* out) HWY_ATTR {
      Floats gain = hn::MulAdd(frames_from(start), all(step), all(first));
      const Floats stride = all(step * lanes);
      for (int v = 0; v < RowSums::vectors; ++v, gain += stride) {
        add_product(gain, part.sums[v], out + chunk * chunk_frames + start + v * lanes);
      }
    };
    add_side(gains.start.left, gains.step.left, left);
    add_side(gains.start.right, gains.step.right, right);
  }

  const GlidePlace* places;
  float* left;
  float* right;
};

template <bool noisy, class Output>
HWY_INLINE void add_gliding_chunks(OscillatorBank& bank, std::span<const GlidePlace> places,
                                   const Output& out) {
  const std::size_t count = places.size();
  const int sine_count = bank.sines;
  GlidingSines sines[most_bank_chunks];
  Oscillator carriers[most_bank_chunks];
  NoiseRows noise[most_bank_chunks];
  for (int s = 0; s < sine_count; ++s) prefetch(&bank.fadings.seed_sizes[s]);
  [[maybe_unused]] std::uint32_t knotted = 0;
  for (std::size_t c = 0; c < count; ++c) {
    if constexpr (noisy)
      knotted |= knotted_rows(places[c].spline, places[c].knot_pace) << c * chunk_rows;
    sines[c].find_phases(bank, places[c]);
  }
  for (std::size_t c = 0; c < count; ++c) {
    if constexpr (noisy) {
      tune_carrier(bank.carrier, places[c], carriers[c]);
      const Floats fall = all(bank.carrier_rotation.cos);
      for (int i = 0; i < row_frames; i += lanes) {
        float* const sizes = bank.carrier.rows.data() + i;
        hn::StoreU(hn::LoadU(d, sizes) * fall, d, sizes);
      }
    }
    sines[c].find_pulls(bank.fadings);
  }
  for (std::size_t c = 0; c < count; ++c) {
    for (int pair = 0; pair < GlidingSines::seed_pairs; ++pair) {
      for (int s = 0; s < sine_count; ++s) sines[c].seed(s, pair, bank.fadings);
    }
  }
  if constexpr (noisy) {
    for (std::size_t c = 0; c < count; ++c) {
      find_noise_rows(bank, places[c].spline, places[c].knot_pace, carriers[c], noise[c]);
    }
    find_bends(bank, knotted, noise);
  }
  for (std::size_t c = 0; c < count; ++c) {
    HWY_UNROLL(2)
    for (int start = 0; start < chunk_frames; start += RowSums::frames) {
      RowSums part;
      part.start<noisy>(start, bank, noise[c]);
      for (int s = 0; s < sine_count; ++s) sines[c].add(s, start, part);
      out.add(c, start, part);
    }
  }
}

inline void add_glide(OscillatorBank& bank, const GlidePlace& place, Chunk& out) {
  if (bank.has_noise) return add_gliding_chunks<true>(bank, {&place, 1}, MonoOutput{out.data()});
  add_gliding_chunks<false>(bank, {&place, 1}, MonoOutput{out.data()});
}

inline void mix_glide(OscillatorBank& bank, std::span<const GlidePlace> places, float* left,
                      float* right) {
  const RampedOutput out{places.data(), left, right};
  if (bank.has_noise) return add_gliding_chunks<true>(bank, places, out);
  add_gliding_chunks<false>(bank, places, out);
}

}  // namespace anima::detail::sound::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
