// Makes chunks from an `OscillatorBank` that glides: its pitch is flat in each chunk, but differs
// from one to the next. Its plain twins are `add_sine` and `add_noise` in kernels.cpp.
//
// No column can be kept, so a sine takes another way. One vector of it comes from a polynomial,
// and each of the rest from two neighbours, since sin(a + b) = 2 cos b sin a − sin(a − b).

#if defined(ANIMA_SOUND_GLIDE_INL_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef ANIMA_SOUND_GLIDE_INL_HPP
#undef ANIMA_SOUND_GLIDE_INL_HPP
#else
#define ANIMA_SOUND_GLIDE_INL_HPP
#endif

#include <hwy/highway.h>

#include <array>
#include <span>

#include "sound/kernels/bank-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace anima::detail::sound::HWY_NAMESPACE {

static_assert(OscillatorBank::most_sines == chunk_rows && RowSums::vectors == chunk_rows,
              "`Rows` also holds one of each sine, and one of each vector");

/// The vector of a `RowSums` that comes first. From the middle, errors have least room to grow.
inline constexpr int seed_vector = RowSums::vectors / 2 - 1;

/// Of a phase from -1/2 to 1/2, within 6e-7. A cosine is the sine of what its phase lacks of a
/// quarter turn, and so narrow a range needs few terms.
HWY_INLINE Floats near_cosines(Floats turns) {
  constexpr std::array<float, 4> series{-70.9932116f, 81.3407482f, -41.3371418f, 6.28316404f};
  const Floats x = all(0.25f) - hn::Abs(turns);
  return x * polynomials(series, x * x);
}

inline void tabulate_glide(Decay decay, Fading& fading) {
  std::array<float, row_frames> sizes;
  for (int i = 0; i < row_frames; i += lanes) {
    // Each `RowSums` of a chunk has a vector of these.
    const Floats frames = frames_from(0) + all(static_cast<float>(i * RowSums::vectors));
    hn::StoreU(powers_of_two(frames * all(decay.slope)), d, fading.lane_falls.data() + i);
    hn::StoreU(levels_at(decay, frames_from(i) * all(lanes)), d, sizes.data() + i);
  }
  std::copy_n(sizes.begin(), fading.sizes.size(), fading.sizes.begin());
}

HWY_INLINE void fade_on(Fading& fading) {
  for (int v = 0; v < RowSums::vectors; v += row_lanes) {
    float* const sizes = fading.sizes.data() + v;
    hn::StoreU(hn::LoadU(rows, sizes) * hn::Set(rows, fading.chunk_fall), rows, sizes);
  }
}

/// The sines of one chunk. Each stage is done for all of them before the next, so that the
/// processor has other work while it waits for one.
struct GlidingSines {
  /// On Arm, GCC would compile an implicit one for the wrong instruction set.
  HWY_INLINE GlidingSines() {}

  static constexpr int most = OscillatorBank::most_sines;
  static constexpr int parts = chunk_frames / RowSums::frames;

  HWY_INLINE void find_phases(const OscillatorBank& bank, const GlidePlace& place) {
    // Added and taken off again, it rounds a double to a whole number on any target.
    constexpr double rounder = 0x1.8p52;
    const double centre = place.turns + place.step * (chunk_frames / 2.0);
    // GCC makes vectors of this loop only if it has not unrolled it first.
    HWY_UNROLL(1)
    for (std::size_t s = 0; s < most; ++s) {
      const double turns = bank.ratios[s] * centre - 0.25;
      centres[s] = static_cast<float>(turns - ((turns + rounder) - rounder));
      steps[s] = static_cast<float>(bank.ratios[s] * place.step);
    }
  }

  HWY_INLINE void find_pulls() {
    for (int s = 0; s < most; s += row_lanes) {
      const Rows stride = near_turns(hn::LoadU(rows, steps + s) * hn::Set(rows, lanes / 2));
      const Rows cos = near_sines(hn::Set(rows, 0.25f) - hn::Abs(stride));
      const Rows pull = cos + cos;
      hn::StoreU(pull, rows, half_pulls + s);
      hn::StoreU(hn::MulSub(pull, pull, hn::Set(rows, 2)), rows, pulls + s);
    }
  }

  /// The middle vector of each part lies half in each of its two seeds.
  HWY_INLINE void find_middles(int s) {
    for (int part = 0; part < parts; ++part) {
      const int first = part * RowSums::frames + (RowSums::frames - lanes) / 2;
      const Floats frames = frames_from(first) - all(chunk_frames / 2);
      middles[s][part] =
          near_cosines(near_turns(hn::MulAdd(frames, all(steps[s]), all(centres[s]))));
    }
  }

  /// Adds sine `s` to the sums, which begin at frame `start`.
  HWY_INLINE void add(int s, const Fading& fading, int start, RowSums& part) const {
    // Half a vector outwards, both ways at once, completes the seeds.
    const Floats middle = middles[s][start / RowSums::frames];
    const Floats outer =
        hn::MulSub(all(half_pulls[s]), middle, hn::ConcatLowerUpper(d, middle, middle));
    const Floats falls = hn::LoadU(d, fading.lane_falls.data() + start / RowSums::vectors);
    const Floats pull = all(pulls[s]);
    Floats waves[RowSums::vectors];
    waves[seed_vector] = falls * hn::ConcatLowerLower(d, middle, outer);
    waves[seed_vector + 1] = falls * hn::ConcatUpperUpper(d, outer, middle);
    for (int v = seed_vector - 1; v >= 0; --v)
      waves[v] = hn::MulSub(pull, waves[v + 1], waves[v + 2]);
    for (int v = seed_vector + 2; v < RowSums::vectors; ++v) {
      waves[v] = hn::MulSub(pull, waves[v - 1], waves[v - 2]);
    }
    for (int v = 0; v < RowSums::vectors; ++v) {
      part.sums[v] = hn::MulAdd(all(fading.sizes[v]), waves[v], part.sums[v]);
    }
  }

  Floats middles[most][parts];
  /// In turns: the phase halfway through the chunk of the cosine that each sine is, and its step.
  float centres[most];
  float steps[most];
  /// Twice the cosine of how far it turns in a vector, and in half of one.
  float pulls[most];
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
  for (int s = 0; s < sine_count; ++s) {
    prefetch(&bank.fadings[s].lane_falls);
    prefetch(&bank.fadings[s].sizes);
  }
  [[maybe_unused]] std::uint32_t knotted = 0;
  for (std::size_t c = 0; c < count; ++c) {
    if constexpr (noisy)
      knotted |= knotted_rows(places[c].spline, places[c].knot_pace) << c * chunk_rows;
    sines[c].find_phases(bank, places[c]);
  }
  for (std::size_t c = 0; c < count; ++c) {
    if constexpr (noisy) {
      tune_carrier(bank.carrier, places[c], carriers[c]);
      for (float& size : bank.carrier.rows) size *= bank.carrier_rotation.cos;
    }
    sines[c].find_pulls();
  }
  for (std::size_t c = 0; c < count; ++c) {
    for (int s = 0; s < sine_count; ++s) sines[c].find_middles(s);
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
      for (int s = 0; s < sine_count; ++s) sines[c].add(s, bank.fadings[s], start, part);
      out.add(c, start, part);
    }
    for (int s = 0; s < sine_count; ++s) fade_on(bank.fadings[s]);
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
