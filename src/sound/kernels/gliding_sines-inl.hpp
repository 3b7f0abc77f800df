// The sines of banks that glide, for glide-inl.hpp. No column can be kept, so two vectors of a
// sine, the seeds, come from a polynomial, and each of the rest from the two next to it, as a
// resonator's samples do.

#if defined(ANIMA_SOUND_GLIDING_SINES_INL_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef ANIMA_SOUND_GLIDING_SINES_INL_HPP
#undef ANIMA_SOUND_GLIDING_SINES_INL_HPP
#else
#define ANIMA_SOUND_GLIDING_SINES_INL_HPP
#endif

#include <hwy/highway.h>

#include <algorithm>

#include "core/maths.hpp"
#include "sound/kernels/bank-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace anima::detail::sound::HWY_NAMESPACE {

/// How many frames one pair of seeds makes. It lies in their middle, since errors grow as the
/// square of the vectors.
inline constexpr int seeded_frames = std::min(16 * lanes, chunk_frames);

inline void tabulate_glide(Decay decay, std::size_t sine, Fadings& fadings) {
  // Sizes fade in whole groups, and what a steady bank left there could become slow to multiply.
  if (sine == 0) fadings.sizes = fadings.seed_falls = {};
  for (int i = 0; i < 2 * lanes; i += lanes) {
    hn::StoreU(powers_of_two(frames_from(i) * all(decay.slope)), d,
               fadings.frame_falls[sine].data() + i);
  }
  fadings.sizes[sine] =
      decay.gain * two_to_the(decay.exponent + decay.slope * (seeded_frames / 2 - lanes));
  fadings.vector_falls[sine] = two_to_the(decay.slope * lanes);
  fadings.seed_falls[sine] = two_to_the(decay.slope * seeded_frames);
}

/// The sines of the chunks that are staged together, in one list.
struct GlidingSines {
  /// On Arm, GCC would compile an implicit one for the wrong instruction set.
  HWY_INLINE GlidingSines() {}

  static constexpr std::size_t most = staged_chunks * OscillatorBank::most_sines;
  static constexpr int seed_pairs = chunk_frames / seeded_frames;
  /// A chunk's sines are listed this many at a time. The next chunk's overwrite any to spare.
  static constexpr std::size_t group = 4;

  /// Lists the sines of `chunk`, and fades them to the next one.
  HWY_INLINE void enter(const GlidingChunk& chunk) {
    constexpr hn::CappedTag<float, group> few;
    // Added and taken off again, it rounds a double to a whole number. Some targets have no vectors
    // of doubles, so those are left to the compiler.
    constexpr double rounder = 0x1.8p52;
    OscillatorBank& bank = *chunk.bank;
    Fadings& fadings = bank.fadings;
    const auto sines = static_cast<std::size_t>(bank.sines);
    for (std::size_t s = 0; s < sines; s += group) {
      auto size = hn::LoadU(few, fadings.sizes.data() + s);
      for (int pair = 0; pair < seed_pairs; ++pair) {
        const double centre = chunk.turns + chunk.step * (pair * seeded_frames + seeded_frames / 2);
        float phases[group];
        float their_steps[group];
        // GCC makes vectors of this loop only if it has not unrolled it first.
        HWY_UNROLL(1)
        for (std::size_t i = 0; i < group; ++i) {
          const double turns = bank.ratios[s + i] * centre - 0.25;
          phases[i] = static_cast<float>(turns - ((turns + rounder) - rounder));
          their_steps[i] = static_cast<float>(bank.ratios[s + i] * chunk.step);
        }
        hn::StoreU(hn::LoadU(few, phases), few, centres[pair] + count + s);
        hn::StoreU(hn::LoadU(few, their_steps), few, steps + count + s);
        hn::StoreU(size, few, sizes[pair] + count + s);
        size *= hn::LoadU(few, fadings.seed_falls.data() + s);
      }
      hn::StoreU(size, few, fadings.sizes.data() + s);
      hn::StoreU(hn::LoadU(few, fadings.vector_falls.data() + s), few, falls + count + s);
    }
    count += sines;
  }

  HWY_INLINE void find_pulls() {
    hn::StoreU(all(0), d, steps + count);
    hn::StoreU(all(1), d, falls + count);
    for (std::size_t s = 0; s < count; s += lanes) {
      const Floats half = near_turns(hn::LoadU(d, steps + s) * all(lanes / 2));
      const Floats sin = near_sines(half);
      const Floats cos = near_sines(all(0.25f) - hn::Abs(half));
      // Of the two ways to the cosine of twice that, the one with the smaller square is exact.
      const Floats square = hn::Min(sin * sin, cos * cos);
      const Floats pull =
          hn::CopySign(hn::NegMulAdd(square, all(4), all(2)), hn::Abs(cos) - hn::Abs(sin));
      const Floats fall = hn::LoadU(d, falls + s);
      hn::StoreU(cos + cos, d, half_pulls + s);
      const Floats falls_by_way[]{all(1) / fall, fall};
      for (int way = 0; way < 2; ++way) {
        hn::StoreU(pull * falls_by_way[way], d, pulls[way] + s);
        hn::StoreU(falls_by_way[way] * falls_by_way[way], d, damps[way] + s);
      }
    }
  }

  /// Makes the seeds of sine `s`.
  HWY_INLINE void seed(std::size_t s, const float* frame_falls) {
    for (int pair = 0; pair < seed_pairs; ++pair) {
      // The polynomial's vector lies half in each seed. Half a vector outwards completes them.
      const Floats frames = frames_from(0) - all(lanes / 2);
      const Floats middle =
          near_cosines(near_turns(hn::MulAdd(frames, all(steps[s]), all(centres[pair][s])))) *
          all(sizes[pair][s]);
      const Floats swapped = hn::ConcatLowerUpper(d, middle, middle);
      const Floats outer = hn::MulSub(all(half_pulls[s]), middle, swapped);
      seeds[s][pair][0] = hn::ConcatUpperLower(d, swapped, outer) * hn::LoadU(d, frame_falls);
      seeds[s][pair][1] =
          hn::ConcatUpperLower(d, outer, swapped) * hn::LoadU(d, frame_falls + lanes);
    }
  }

  /// Adds sine `s` to the sums, which begin at frame `start`.
  HWY_INLINE void add(std::size_t s, int start, RowSums& part) {
    constexpr int run = seeded_frames / lanes / 2;
    for (int first = 0; first < RowSums::vectors; first += run) {
      const int way = (start / lanes + first) / run % 2;
      const Floats(&pair)[2] = seeds[s][start / seeded_frames];
      const Floats pull = all(pulls[way][s]);
      const Floats damp = all(damps[way][s]);
      Floats waves[]{pair[way], pair[1 - way]};
      for (int v = 0; v < run; ++v) {
        if (v > 0) waves[v % 2] = hn::MulSub(pull, waves[1 - v % 2], damp * waves[v % 2]);
        part.sums[first + (way == 0 ? run - 1 - v : v)] += waves[v % 2];
      }
    }
  }

  Floats seeds[most][seed_pairs][2];
  /// In turns: the phase between two seeds of the cosine that each sine is, and its step.
  float centres[seed_pairs][most];
  float steps[most + lanes];
  float sizes[seed_pairs][most];
  /// What it falls by in a vector.
  float falls[most + lanes];
  /// A vector is the last times its pull, less the one before that times its damp: first
  /// backwards from the seeds, and then forwards.
  float pulls[2][most];
  float damps[2][most];
  /// Twice the cosine of how far it turns in half a vector.
  float half_pulls[most];
  std::size_t count = 0;
};

}  // namespace anima::detail::sound::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
