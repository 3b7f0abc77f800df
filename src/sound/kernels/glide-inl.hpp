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

/// How many frames one pair of seeds makes. It lies in their middle, since errors grow as the
/// square of the vectors.
inline constexpr int seeded_frames = std::min(16 * lanes, chunk_frames);

inline void tabulate_glide(Decay decay, std::size_t sine, Fadings& fadings) {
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
  static constexpr int group = 4;

  /// Lists the sines of `chunk`, and fades them to the next one.
  HWY_INLINE void enter(const GlidingChunk& chunk) {
    constexpr hn::CappedTag<float, group> few;
    constexpr hn::CappedTag<double, group> wide;
    constexpr hn::Rebind<float, decltype(wide)> narrow;
    constexpr int wide_lanes = static_cast<int>(hn::MaxLanes(wide));
    OscillatorBank& bank = *chunk.bank;
    Fadings& fadings = bank.fadings;
    const int sines = bank.sines;
    const auto step = hn::Set(wide, chunk.step);
    const auto turns = hn::Set(wide, chunk.turns);
    for (int s = 0; s < sines; s += wide_lanes) {
      const auto ratios = hn::LoadU(wide, bank.ratios.data() + s);
      hn::StoreU(hn::DemoteTo(narrow, ratios * step), narrow, steps + count + s);
      for (int pair = 0; pair < seed_pairs; ++pair) {
        const auto centre =
            hn::MulAdd(step, hn::Set(wide, pair * seeded_frames + seeded_frames / 2), turns);
        const auto phases = near_turns(hn::MulSub(ratios, centre, hn::Set(wide, 0.25)));
        hn::StoreU(hn::DemoteTo(narrow, phases), narrow, centres[pair] + count + s);
      }
    }
    for (int s = 0; s < sines; s += group) {
      auto size = hn::LoadU(few, fadings.sizes.data() + s);
      for (auto& pair : sizes) {
        hn::StoreU(size, few, pair + count + s);
        size *= hn::LoadU(few, fadings.seed_falls.data() + s);
      }
      hn::StoreU(size, few, fadings.sizes.data() + s);
      hn::StoreU(hn::LoadU(few, fadings.vector_falls.data() + s), few, falls + count + s);
    }
    count += static_cast<std::size_t>(sines);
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
      const Floats outer =
          hn::MulSub(all(half_pulls[s]), middle, hn::ConcatLowerUpper(d, middle, middle));
      seeds[s][pair][0] = hn::ConcatLowerLower(d, middle, outer) * hn::LoadU(d, frame_falls);
      seeds[s][pair][1] =
          hn::ConcatUpperUpper(d, outer, middle) * hn::LoadU(d, frame_falls + lanes);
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

/// Turns the bank's carrier, which is tabulated for a pitch of zero, into that of `chunk`, and
/// fades it to the next. Angles count from the middle of a row, so its halves mirror each other.
HWY_INLINE void tune_carrier(const GlidingChunk& chunk, Oscillator& carrier) {
  constexpr float middle = (row_frames - 1) / 2.f;
  Oscillator& still = chunk.bank->carrier;
  const Floats step = all(chunk.carrier_step);
  const Floats first = all(chunk.carrier_turns);
  const Floats fall = all(chunk.bank->carrier_rotation.cos);
  const auto store_columns = [&](Floats cos, Floats sin, int i) HWY_ATTR {
    const Floats falls = hn::LoadU(d, still.column_cos.data() + i);
    hn::StoreU(falls * cos, d, carrier.column_cos.data() + i);
    hn::StoreU(falls * sin, d, carrier.column_sin.data() + i);
  };
  for (int i = 0; i < row_frames / 2; i += lanes) {
    const Floats turns = near_turns((frames_from(i) - all(middle)) * step);
    const Floats cos = near_cosines(turns);
    const Floats sin = near_cosines(near_turns(turns - all(0.25f)));
    store_columns(cos, sin, i);
    if constexpr (row_vectors > 1) {
      store_columns(hn::Reverse(d, cos), hn::Neg(hn::Reverse(d, sin)), row_frames - lanes - i);
    }
  }
  for (int i = 0; i < row_frames; i += lanes) {
    const Floats turns = hn::MulAdd(hn::LoadU(d, row_starts + i) + all(middle), step,
                                    first - hn::LoadU(d, row_lags + i));
    const Floats sizes = hn::LoadU(d, still.rows.data() + i);
    hn::StoreU(sizes * near_cosines(near_turns(turns)), d, carrier.rows.data() + i);
    hn::StoreU(sizes * fall, d, still.rows.data() + i);
  }
}

/// Its plain twins are `Controls::gains` and `mix_ramped`.
class RampedOutput {
 public:
  HWY_INLINE explicit RampedOutput(std::span<const GlidingChunk> chunks) : chunks_(chunks) {
    constexpr hn::CappedTag<float, 4> four;
    static constexpr float away[]{1, 1, -1, -1};
    for (std::size_t c = 0; c < chunks.size(); ++c) {
      const auto panning = hn::LoadU(four, chunks[c].panning.gains.data());
      const auto pans = hn::ConcatUpperUpper(four, panning, panning) * hn::LoadU(four, away);
      const auto x = hn::Max(pans, hn::Zero(four));
      const auto gains = hn::ConcatLowerLower(four, panning, panning);
      hn::StoreU(hn::NegMulAdd(gains, x * x, gains) * polynomials(pan_series, x * x), four,
                 ends_[c][0]);
    }
  }

  HWY_INLINE void add(std::size_t chunk, int start, const RowSums& part) const {
    for (int side = 0; side < 2; ++side) {
      float* const out = side == 0 ? chunks_[chunk].out.left : chunks_[chunk].out.right;
      const Floats first = all(ends_[chunk][side][0]);
      const Floats stride = (all(ends_[chunk][side][1]) - first) * all(float{lanes} / chunk_frames);
      Floats gain = hn::MulAdd(frames_from(start) * all(1.f / lanes), stride, first);
      for (int v = 0; v < RowSums::vectors; ++v, gain += stride) {
        add_product(gain, part.sums[v], out + start + v * lanes);
      }
    }
  }

 private:
  std::span<const GlidingChunk> chunks_;
  /// Each side's gain at the two ends of each chunk.
  float ends_[staged_chunks][2][2];
};

template <class Output>
HWY_INLINE void add_gliding_chunks(std::span<const GlidingChunk> chunks, const Output& out) {
  GlidingSines sines;
  Oscillator carriers[staged_chunks];
  NoiseRows noise[staged_chunks];
  for (const GlidingChunk& chunk : chunks) sines.enter(chunk);
  for (std::size_t c = 0; c < chunks.size(); ++c) {
    if (chunks[c].bank->has_noise) tune_carrier(chunks[c], carriers[c]);
  }
  sines.find_pulls();
  for (std::size_t c = 0; c < chunks.size(); ++c) {
    const GlidingChunk& chunk = chunks[c];
    if (!chunk.bank->has_noise) continue;
    find_noise_rows(*chunk.bank, chunk.spline, chunk.knot_pace, carriers[c], noise[c]);
  }
  std::size_t listed = 0;
  for (const GlidingChunk& chunk : chunks) {
    const OscillatorBank& bank = *chunk.bank;
    for (const auto& falls :
         std::span{bank.fadings.frame_falls}.first(static_cast<std::size_t>(bank.sines))) {
      sines.seed(listed++, falls.data());
    }
  }
  std::size_t first = 0;
  for (std::size_t c = 0; c < chunks.size(); ++c) {
    const OscillatorBank& bank = *chunks[c].bank;
    const std::size_t end = first + static_cast<std::size_t>(bank.sines);
    HWY_UNROLL(4)
    for (int start = 0; start < chunk_frames; start += RowSums::frames) {
      RowSums part;
      if (bank.has_noise) {
        part.start_with_noise(start, carriers[c], noise[c]);
      } else {
        part.start_silent(start);
      }
      for (std::size_t s = first; s < end; ++s) sines.add(s, start, part);
      out.add(c, start, part);
    }
    first = end;
  }
}

inline void add_glide(const GlidingChunk& chunk, Chunk& out) {
  add_gliding_chunks({&chunk, 1}, MonoOutput{out.data()});
}

inline void mix_glides(std::span<const GlidingChunk> chunks) {
  for (std::size_t c = 0; c < chunks.size(); c += staged_chunks) {
    const auto staged = chunks.subspan(c, std::min(staged_chunks, chunks.size() - c));
    add_gliding_chunks(staged, RampedOutput{staged});
  }
}

}  // namespace anima::detail::sound::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
