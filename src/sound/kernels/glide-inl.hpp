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
      static_assert(sizeof(Panning) == 4 * sizeof(float));
      const auto panning = hn::LoadU(four, reinterpret_cast<const float*>(&chunks[c].panning));
      const auto pans = hn::ConcatUpperUpper(four, panning, panning) * hn::LoadU(four, away);
      const auto x = hn::Max(pans, hn::Zero(four));
      const auto gains = hn::ConcatLowerLower(four, panning, panning);
      hn::StoreU(hn::NegMulAdd(gains, x * x, gains) * polynomials(pan_series, x * x), four,
                 ends_[c][0]);
    }
  }

  HWY_INLINE void add(std::size_t chunk, int start, const RowSums& part) const {
    for (int side = 0; side < 2; ++side) {
      float* const out = side == 0 ? chunks_[chunk].out.left : chunks_[chunk].out.right();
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
      part.start(start, bank.has_noise, carriers[c], noise[c]);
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
