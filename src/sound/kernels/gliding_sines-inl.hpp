// The sines of banks that glide, for glide-inl.hpp. No column can be kept, so four vectors of a
// sine, the seeds, come from one polynomial. Each further pair of vectors comes from the two pairs
// before it, as a resonator's samples do, and is faded as it is added.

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

/// How many frames one set of seeds makes. It lies in their middle, since errors grow as the square
/// of the vectors.
inline constexpr int seeded_frames = std::min(16 * lanes, chunk_frames);
/// How many pairs of vectors that is on each side of the middle.
inline constexpr int side_pairs = seeded_frames / lanes / 4;

inline void tabulate_glide(Decay decay, std::size_t sine, Fadings& fadings) {
  // Sizes fade in whole groups, and what a steady bank left there could become slow to multiply.
  if (sine == 0) fadings.sizes = fadings.seed_falls = {};
  for (int i = 0; i < 2 * lanes; i += lanes) {
    hn::StoreU(powers_of_two(frames_from(i) * all(decay.slope)), d,
               fadings.frame_falls[sine].data() + i);
  }
  for (int i = 0; i < chunk_rows; i += lanes) {
    const Floats frames = (frames_from(i) - all(side_pairs)) * all(2 * lanes);
    hn::StoreU(first_rows(powers_of_two(frames * all(decay.slope))), rows,
               fadings.pair_falls[sine].data() + i);
  }
  fadings.sizes[sine] = decay.gain * two_to_the(decay.exponent + decay.slope * (seeded_frames / 2));
  fadings.seed_falls[sine] = two_to_the(decay.slope * seeded_frames);
}

/// The sines of the chunks that are staged together, in one list.
struct GlidingSines {
  /// On Arm, GCC would compile an implicit one for the wrong instruction set.
  HWY_INLINE GlidingSines() {}

  static constexpr std::size_t most = staged_chunks * OscillatorBank::most_sines;
  static constexpr int seed_sets = chunk_frames / seeded_frames;
  /// A chunk's sines are listed this many at a time, and the next chunk's overwrite any to spare.
  /// Seeds are made this many at a time too.
  static constexpr std::size_t group = 4;

  /// Lists the sines of `chunk`, and fades them to the next one.
  HWY_INLINE void enter(const GlidingChunk& chunk) {
    constexpr hn::CappedTag<float, group> few;
    OscillatorBank& bank = *chunk.bank;
    Fadings& fadings = bank.fadings;
    const auto sines = static_cast<std::size_t>(bank.sines);
    for (std::size_t s = 0; s < sines; s += group) {
      auto size = hn::LoadU(few, fadings.sizes.data() + s);
      for (int set = 0; set < seed_sets; ++set) {
        const double centre = chunk.turns + chunk.step * (set * seeded_frames + seeded_frames / 2);
        float phases[group];
        float their_steps[group];
        // Some targets have no vectors of doubles, so this is left to the compiler. GCC makes
        // vectors of it only if it has not unrolled it first.
        HWY_UNROLL(1)
        for (std::size_t i = 0; i < group; ++i) {
          phases[i] = nearest_phase(bank.ratios[s + i] * centre - 0.25);
          their_steps[i] = static_cast<float>(bank.ratios[s + i] * chunk.step);
        }
        hn::StoreU(hn::LoadU(few, phases), few, centres[set] + count + s);
        hn::StoreU(hn::LoadU(few, their_steps), few, steps + count + s);
        hn::StoreU(size, few, sizes[set] + count + s);
        size *= hn::LoadU(few, fadings.seed_falls.data() + s);
      }
      hn::StoreU(size, few, fadings.sizes.data() + s);
      for (std::size_t i = s; i < s + group; ++i) falls[count + i] = fadings.frame_falls[i].data();
    }
    count += sines;
  }

  /// Twice the cosine of twice an angle, from twice its cosine and sine. Of the two ways to it, the
  /// one with the smaller square is exact.
  HWY_INLINE static Floats doubled(Floats cos, Floats sin) {
    return hn::CopySign(all(2) - hn::Min(sin * sin, cos * cos), cos * cos - sin * sin);
  }

  /// Ends the list with silent sines, to fill its last vector and its last group.
  HWY_INLINE void find_pulls() {
    hn::StoreU(all(0), d, steps + count);
    for (int set = 0; set < seed_sets; ++set) {
      hn::StoreU(all(0), d, centres[set] + count);
      hn::StoreU(all(0), d, sizes[set] + count);
    }
    // Any finite numbers will do for their falls.
    std::fill_n(falls + count, group - 1, frame_numbers.data());
    for (std::size_t s = 0; s < count; s += lanes) {
      const Floats half = near_turns(hn::LoadU(d, steps + s) * all(lanes / 2));
      const Floats sin = near_sines(half) * all(2);
      const Floats cos = near_sines(narrow_for_cosine(half)) * all(2);
      const Floats pull = doubled(cos, sin);
      hn::StoreU(cos, d, half_pulls + s);
      hn::StoreU(pull, d, pulls + s);
      hn::StoreU(doubled(pull, sin * cos), d, pair_pulls + s);
    }
  }

  HWY_INLINE void make_seeds() {
    for (std::size_t s = 0; s < count; s += group) {
      for (int set = 0; set < seed_sets; ++set) {
        Floats middles[group];
        for (std::size_t i = 0; i < group; ++i) {
          middles[i] = hn::MulAdd(frames_from(0) - all(lanes / 2), all(steps[s + i]),
                                  all(centres[set][s + i]));
        }
        for (Floats& middle : middles) middle = narrow_for_cosine(near_turns(middle));
        take_narrow_sines(middles);
        for (std::size_t i = 0; i < group; ++i) middles[i] *= all(sizes[set][s + i]);
        for (std::size_t i = 0; i < group; ++i) grow(middles[i], s + i, seeds[s + i][set]);
      }
    }
  }

  /// `middle` lies half in each of the inner seeds. Half a vector outwards completes them.
  HWY_INLINE void grow(Floats middle, std::size_t s, Floats (&grown)[2][2]) const {
    const Floats swapped = hn::ConcatLowerUpper(d, middle, middle);
    const Floats outer = hn::MulSub(all(half_pulls[s]), middle, swapped);
    const Floats before = hn::ConcatUpperLower(d, swapped, outer);
    const Floats after = hn::ConcatUpperLower(d, outer, swapped);
    const Floats first_falls = hn::LoadU(d, falls[s]);
    const Floats second_falls = hn::LoadU(d, falls[s] + lanes);
    const Floats pull = all(pulls[s]);
    grown[0][0] = hn::MulSub(pull, before, after) * first_falls;
    grown[0][1] = before * second_falls;
    grown[1][0] = after * first_falls;
    grown[1][1] = hn::MulSub(pull, after, before) * second_falls;
  }

  /// Adds sine `s` to the sums, which begin at frame `start`.
  HWY_INLINE void add(std::size_t s, const float* pair_falls, int start, RowSums& part) const {
    const Floats pull = all(pair_pulls[s]);
    for (int first = 0; first < RowSums::vectors / 2; first += side_pairs) {
      const int side = (start / (2 * lanes) + first) / side_pairs % 2;
      const auto& seed = seeds[s][start / seeded_frames];
      Floats waves[2][2]{{seed[side][0], seed[side][1]}, {seed[1 - side][0], seed[1 - side][1]}};
      for (int step = 0; step < side_pairs; ++step) {
        const int pair = side == 0 ? side_pairs - 1 - step : step;
        const Floats fall = all(pair_falls[side * side_pairs + pair]);
        for (int v = 0; v < 2; ++v) {
          Floats& wave = waves[step % 2][v];
          if (step > 0) wave = hn::MulSub(pull, waves[1 - step % 2][v], wave);
          Floats& sum = part.sums[2 * (first + pair) + v];
          sum = side == 1 && step == 0 ? sum + wave : hn::MulAdd(fall, wave, sum);
        }
      }
    }
  }

  /// The pair before the middle, and the pair after it.
  Floats seeds[most][seed_sets][2][2];
  /// In turns: the phase in the middle of the cosine that each sine is, and its step.
  float centres[seed_sets][most + lanes];
  float steps[most + lanes];
  float sizes[seed_sets][most + lanes];
  /// Its `Fadings::frame_falls`.
  const float* falls[most + group];
  /// Twice the cosine of how far it turns in half a vector, in one, and in two. A sine is what it
  /// was that long ago times the pull, less what it was twice as long ago.
  float half_pulls[most];
  float pulls[most];
  float pair_pulls[most];
  std::size_t count = 0;
};

}  // namespace anima::detail::sound::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
