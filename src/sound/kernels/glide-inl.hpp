// Makes chunks from an `OscillatorBank` that glides: its pitch is flat in each chunk, but differs
// from one to the next. Its plain twins are `add_sine` and `add_noise` in kernels.cpp.

#if defined(ANIMA_SOUND_GLIDE_INL_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef ANIMA_SOUND_GLIDE_INL_HPP
#undef ANIMA_SOUND_GLIDE_INL_HPP
#else
#define ANIMA_SOUND_GLIDE_INL_HPP
#endif

#include <hwy/highway.h>

#include <algorithm>
#include <span>

#include "sound/kernels/gliding_sines-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace anima::detail::sound::HWY_NAMESPACE {

/// Turns the bank's carrier, which is tabulated for a pitch of zero, into that of `chunk`, and
/// fades it to the next. Angles count from the middle of a row, so its halves mirror each other.
HWY_INLINE void tune_carrier(const GlidingChunk& chunk, Oscillator& carrier) {
  constexpr float middle = (row_frames - 1) / 2.f;
  Oscillator& still = chunk.bank->carrier;
  const Floats step = all(chunk.carrier_step);
  const Rows fall = hn::Set(rows, chunk.bank->carrier_rotation.cos);
  const auto store_columns = [&](Floats cos, Floats sin, int i) HWY_ATTR {
    const Floats falls = hn::LoadU(d, still.column_cos.data() + i);
    hn::StoreU(falls * cos, d, carrier.column_cos.data() + i);
    hn::StoreU(falls * sin, d, carrier.column_sin.data() + i);
  };
  static_assert(chunk_rows == row_frames / 2);
  for (int i = 0; i < chunk_rows; i += lanes) {
    const Floats columns = near_turns((frames_from(i) - all(middle)) * step);
    const Floats starts = near_turns(
        hn::MulAdd(hn::LoadU(d, row_starts + i) + all(middle), step, all(chunk.carrier_turns)));
    Floats waves[]{narrow_for_cosine(columns), narrow_for_sine(columns), narrow_for_cosine(starts),
                   narrow_for_sine(starts)};
    take_narrow_sines(waves);
    store_columns(waves[0], waves[1], i);
    if constexpr (row_vectors > 1) {
      store_columns(hn::Reverse(d, waves[0]), hn::Neg(hn::Reverse(d, waves[1])),
                    row_frames - lanes - i);
    }
    const Rows sizes = hn::LoadU(rows, still.row_cos() + i);
    hn::StoreU(sizes * first_rows(waves[2]), rows, carrier.row_cos() + i);
    hn::StoreU(sizes * first_rows(waves[3]), rows, carrier.row_sin() + i);
    hn::StoreU(sizes * fall, rows, still.row_cos() + i);
  }
}

/// Its plain twins are `Controls::gains` and `mix_ramped`.
class RampedOutput {
 public:
  HWY_INLINE explicit RampedOutput(std::span<const GlidingChunk> chunks) : chunks_(chunks) {
    constexpr hn::CappedTag<float, 4> four;
    static constexpr float away[]{1, 1, -1, -1};
    for (std::size_t c = 0; c < chunks.size(); ++c) {
      static_assert(sizeof(Panning) == 4 * sizeof(float));
      const auto panning = hn::LoadU(four, reinterpret_cast<const float*>(&chunks[c].panning));
      const auto pans = hn::ConcatUpperUpper(four, panning, panning) * hn::LoadU(four, away);
      const auto x = hn::Max(pans, hn::Zero(four));
      const auto gains = hn::ConcatLowerLower(four, panning, panning);
      const auto ends = hn::NegMulAdd(gains, x * x, gains) * polynomials(pan_series, x * x);
      hn::StoreU(ends, four, ends_[c][0]);
      hn::StoreU((hn::Reverse2(four, ends) - ends) * hn::Set(four, float{lanes} / chunk_frames),
                 four, strides_[c][0]);
    }
  }

  HWY_INLINE void add(std::size_t chunk, int start, const RowSums& part) const {
    const Channels out = chunks_[chunk].out.from(static_cast<std::size_t>(start));
    const Floats vectors = frames_from(start) * all(1.f / lanes);
    const Floats left_stride = all(strides_[chunk][0][0]);
    const Floats right_stride = all(strides_[chunk][1][0]);
    Floats left = hn::MulAdd(vectors, left_stride, all(ends_[chunk][0][0]));
    Floats right = hn::MulAdd(vectors, right_stride, all(ends_[chunk][1][0]));
    for (int v = 0; v < RowSums::vectors; ++v, left += left_stride, right += right_stride) {
      add_product(left, part.sums[v], out.left + v * lanes);
      add_product(right, part.sums[v], out.right() + v * lanes);
    }
  }

 private:
  std::span<const GlidingChunk> chunks_;
  /// Each side's gain at the two ends of each chunk, and how far it moves from there in a vector.
  float ends_[staged_chunks][2][2];
  float strides_[staged_chunks][2][2];
};

template <class Output>
HWY_INLINE void add_gliding_chunks(std::span<const GlidingChunk> chunks, const Output& out) {
  GlidingSines sines;
  Oscillator carriers[staged_chunks];
  NoiseRows noise[staged_chunks];
  for (const GlidingChunk& chunk : chunks) sines.enter(chunk);
  for (std::size_t c = 0; c < chunks.size(); ++c) {
    const GlidingChunk& chunk = chunks[c];
    if (!chunk.bank->has_noise) continue;
    tune_carrier(chunk, carriers[c]);
    find_noise_rows(*chunk.bank, chunk.spline, chunk.knot_pace, carriers[c], noise[c]);
  }
  sines.find_pulls();
  sines.make_seeds();
  std::size_t first = 0;
  for (std::size_t c = 0; c < chunks.size(); ++c) {
    const OscillatorBank& bank = *chunks[c].bank;
    const auto count = static_cast<std::size_t>(bank.sines);
    HWY_UNROLL(4)
    for (int start = 0; start < chunk_frames; start += RowSums::frames) {
      RowSums part;
      part.start(start, bank.has_noise, carriers[c], noise[c]);
      for (std::size_t s = 0; s < count; ++s) {
        sines.add(first + s, bank.fadings.pair_falls[s].data(), start, part);
      }
      out.add(c, start, part);
    }
    first += count;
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
