// Sines, decays and phases with one frame in each lane, for the kernels of kernels_hwy.cpp.

#if defined(ANIMA_SOUND_PHASES_INL_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef ANIMA_SOUND_PHASES_INL_HPP
#undef ANIMA_SOUND_PHASES_INL_HPP
#else
#define ANIMA_SOUND_PHASES_INL_HPP
#endif

#include <hwy/highway.h>

#include <algorithm>

#include "sound/kernels/kernels.hpp"

HWY_BEFORE_NAMESPACE();
namespace anima::detail::sound::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

inline constexpr hn::CappedTag<float, 16> d;
inline constexpr hn::RebindToSigned<decltype(d)> di;
inline constexpr hn::RebindToUnsigned<decltype(d)> du;
inline constexpr int lanes = static_cast<int>(hn::MaxLanes(d));
using Floats = hn::Vec<decltype(d)>;
using Ints = hn::Vec<decltype(di)>;

inline constexpr Chunk frame_numbers = [] {
  Chunk numbers{};
  for (int i = 0; i < chunk_frames; ++i) numbers[i] = static_cast<float>(i);
  return numbers;
}();

HWY_INLINE Floats all(float value) { return hn::Set(d, value); }
HWY_INLINE Floats load(const Chunk& chunk, int i) { return hn::LoadU(d, chunk.data() + i); }
HWY_INLINE Floats frames_from(int i) { return load(frame_numbers, i); }
HWY_INLINE Floats unit_clamp(Floats x) { return hn::Min(hn::Max(x, all(0)), all(1)); }

HWY_INLINE void add_product(Floats a, Floats b, float* out) {
  hn::StoreU(hn::MulAdd(a, b, hn::LoadU(d, out)), d, out);
}

HWY_INLINE Floats at(Chirp chirp, Floats i) {
  return hn::MulAdd(i, hn::MulAdd(i, all(chirp.bend), all(chirp.step)), all(chirp.start));
}

/// Highest power first.
template <std::size_t count, class Vector>
HWY_INLINE Vector polynomials(const std::array<float, count>& terms, Vector x) {
  const hn::DFromV<Vector> tag;
  Vector sum = hn::Set(tag, terms[0]);
  for (std::size_t k = 1; k < count; ++k) sum = hn::MulAdd(sum, x, hn::Set(tag, terms[k]));
  return sum;
}

/// The same phase, from -1/2 to 1/2.
template <class Vector>
HWY_INLINE Vector near_turns(Vector turns) {
  return turns - hn::Round(turns);
}

/// Of a phase from -1/2 to 1/2.
template <class Vector>
HWY_INLINE Vector near_sines(Vector x) {
  const Vector x2 = x * x;
  return x * (hn::Set(hn::DFromV<Vector>(), 0.25f) - x2) * polynomials(sine_series, x2);
}

/// Turns phases from -1/4 to 1/4 into their sines, within 6e-7. So narrow a range needs few terms.
/// Each step is taken for all of them in turn, since Zen 2 does not look a whole polynomial ahead.
template <std::size_t count>
HWY_INLINE void take_narrow_sines(Floats (&x)[count]) {
  constexpr std::array<float, 4> series{-70.9932116f, 81.3407482f, -41.3371418f, 6.28316404f};
  Floats squares[count];
  Floats sums[count];
  for (std::size_t i = 0; i < count; ++i) squares[i] = x[i] * x[i];
  for (std::size_t k = 1; k < series.size(); ++k) {
    for (std::size_t i = 0; i < count; ++i) {
      sums[i] = hn::MulAdd(k == 1 ? all(series[0]) : sums[i], squares[i], all(series[k]));
    }
  }
  for (std::size_t i = 0; i < count; ++i) x[i] *= sums[i];
}

/// For a phase from -1/2 to 1/2, the narrow phase whose sine is its cosine, or its sine.
HWY_INLINE Floats narrow_for_cosine(Floats turns) { return all(0.25f) - hn::Abs(turns); }
HWY_INLINE Floats narrow_for_sine(Floats turns) {
  return hn::CopySignToAbs(narrow_for_cosine(narrow_for_cosine(turns)), turns);
}

HWY_INLINE Floats sines(Floats turns) { return near_sines(near_turns(turns)); }

HWY_INLINE Floats cosines(Floats turns) { return sines(turns + all(0.25f)); }

/// 2^x for |x| < 126: a polynomial of the fraction, with the whole part added to its exponent.
HWY_INLINE Floats powers_of_two(Floats x) {
  const Floats whole = hn::Round(x);
  const Floats f = x - whole;
  Floats sum = hn::MulAdd(all(0.00134004322f), f, all(0.00967217174f));
  sum = hn::MulAdd(sum, f, all(0.0555032721f));
  sum = hn::MulAdd(sum, f, all(0.240222281f));
  sum = hn::MulAdd(sum, f, all(0.693147207f));
  sum = hn::MulAdd(sum, f, all(1));
  return hn::BitCast(d, hn::BitCast(di, sum) + hn::ShiftLeft<23>(hn::NearestInt(whole)));
}

HWY_INLINE Floats levels_at(Decay decay, Floats i) {
  return all(decay.gain) * powers_of_two(hn::MulAdd(i, all(decay.slope), all(decay.exponent)));
}

/// What takes one vector of levels to the next.
HWY_INLINE Floats level_factor(Decay decay) { return powers_of_two(all(decay.slope * lanes)); }

/// The sine and cosine of a phase that does not bend. A frame's angle is that of its vector plus
/// that of its lane, so the angle-sum rule makes a whole chunk from a few of each.
struct SteadyPhase {
  static constexpr int vectors = chunk_frames / lanes;

  /// Both come out multiplied by `decay`.
  HWY_INLINE SteadyPhase(Chirp phase, Decay decay) {
    const Floats lane_turns = frames_from(0) * all(phase.step);
    const Floats lane_levels = powers_of_two(frames_from(0) * all(decay.slope));
    lane_sin = lane_levels * sines(lane_turns);
    lane_cos = lane_levels * cosines(lane_turns);
    for (int v = 0; v < vectors; v += lanes) {
      const Floats starts = frames_from(v) * all(lanes);
      const Floats turns = hn::MulAdd(starts, all(phase.step), all(phase.start));
      const Floats levels = levels_at(decay, starts);
      hn::StoreU(levels * sines(turns), d, vector_sin.data() + v);
      hn::StoreU(levels * cosines(turns), d, vector_cos.data() + v);
    }
  }

  [[nodiscard]] HWY_INLINE Floats sin_from(int i) const {
    return hn::MulAdd(all(vector_sin[i / lanes]), lane_cos, all(vector_cos[i / lanes]) * lane_sin);
  }
  [[nodiscard]] HWY_INLINE Floats cos_from(int i) const {
    return hn::MulSub(all(vector_cos[i / lanes]), lane_cos, all(vector_sin[i / lanes]) * lane_sin);
  }

  Floats lane_sin;
  Floats lane_cos;
  std::array<float, std::max(vectors, lanes)> vector_sin;
  std::array<float, std::max(vectors, lanes)> vector_cos;
};

/// The same of any phase, worked out frame by frame.
struct BentPhase {
  [[nodiscard]] HWY_INLINE Floats sin_from(int i) const { return sines(at(phase, frames_from(i))); }
  [[nodiscard]] HWY_INLINE Floats cos_from(int i) const {
    return cosines(at(phase, frames_from(i)));
  }

  Chirp phase;
};

}  // namespace anima::detail::sound::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
