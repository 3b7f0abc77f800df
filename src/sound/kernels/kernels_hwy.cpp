// The kernels of kernels.cpp, with one frame in each lane.

#include <algorithm>

#include "sound/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sound/kernels_hwy.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h comes first.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace anima::detail::sound::HWY_NAMESPACE {

#if HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128 || HWY_HAVE_SCALABLE

const Kernels* target_kernels() { return &plain_kernels(); }

#else
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<float, 16> d;
constexpr hn::RebindToSigned<decltype(d)> di;
constexpr hn::RebindToUnsigned<decltype(d)> du;
constexpr int lanes = static_cast<int>(hn::MaxLanes(d));
using Floats = hn::Vec<decltype(d)>;
using Ints = hn::Vec<decltype(di)>;

constexpr Chunk frame_numbers = [] {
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

HWY_INLINE Floats sines(Floats turns) {
  const Floats x = turns - hn::Round(turns);
  const Floats x2 = x * x;
  Floats sum = hn::MulAdd(all(sine_series[0]), x2, all(sine_series[1]));
  sum = hn::MulAdd(sum, x2, all(sine_series[2]));
  sum = hn::MulAdd(sum, x2, all(sine_series[3]));
  sum = hn::MulAdd(sum, x2, all(sine_series[4]));
  return x * (all(0.25f) - x2) * sum;
}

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

void envelope(Decay decay, Attack attack, Chunk& out) {
  const Floats factor = level_factor(decay);
  Floats levels = levels_at(decay, frames_from(0));
  for (int i = 0; i < chunk_frames; i += lanes, levels *= factor) {
    Floats values = levels;
    if (attack.start < 1) {
      const Floats progress = hn::MulAdd(frames_from(i), all(attack.step), all(attack.start));
      const Floats root = sines(all(0.25f) * unit_clamp(progress));
      values *= root * root;
    }
    hn::StoreU(values, d, out.data() + i);
  }
}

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

void add_sine(Chirp phase, Decay decay, Chunk& out) {
  if (phase.bend == 0) {
    const SteadyPhase steady{phase, decay};
    for (int i = 0; i < chunk_frames; i += lanes) {
      hn::StoreU(load(out, i) + steady.sin_from(i), d, out.data() + i);
    }
    return;
  }
  const Floats factor = level_factor(decay);
  Floats levels = levels_at(decay, frames_from(0));
  for (int i = 0; i < chunk_frames; i += lanes, levels *= factor) {
    add_product(levels, sines(at(phase, frames_from(i))), out.data() + i);
  }
}

/// Harmonic by harmonic across the chunk, so that no step of the recurrence waits for the last.
void add_wave(Chirp phase, Harmonics harmonics, const Chunk& envelope, Chunk& out) {
  const auto stride = static_cast<float>(harmonics.stride);
  HWY_ALIGN Chunk value;
  HWY_ALIGN Chunk change;
  HWY_ALIGN Chunk pull;
  for (int i = 0; i < chunk_frames; i += lanes) {
    const Floats turns = at(phase, frames_from(i));
    const Floats chord = all(2) * sines(turns * all(stride / 2));
    const Floats first = load(envelope, i) * sines(turns);
    hn::Store(first, d, value.data() + i);
    hn::Store(all(stride) * first, d, change.data() + i);
    hn::Store(chord * chord, d, pull.data() + i);
  }
  for (int k = 1; k <= harmonics.last; k += harmonics.stride) {
    const Floats weight = all(harmonics.weight(k));
    for (int i = 0; i < chunk_frames; i += lanes) {
      Floats share = weight;
      if (k > harmonics.last_whole) {
        const Floats step = hn::MulAdd(frames_from(i), all(2 * phase.bend), all(phase.step));
        const Floats room = hn::NegMulAdd(all(static_cast<float>(k)), step, all(nyquist_step));
        share *= unit_clamp(room * all(1 / (nyquist_step - fade_step)));
      }
      const Floats now = load(value, i);
      const Floats next_change = hn::NegMulAdd(load(pull, i), now, load(change, i));
      add_product(share, now, out.data() + i);
      hn::Store(next_change, d, change.data() + i);
      hn::Store(now + next_change, d, value.data() + i);
    }
  }
}

using KnotRow = std::array<float, chunk_frames + 2 * lanes>;

struct Knots {
  HWY_ALIGN KnotRow x;
  HWY_ALIGN KnotRow y;
};

HWY_INLINE void make_knots(std::uint32_t first, int count, Knots& knots) {
  const auto lane_numbers = hn::BitCast(du, hn::NearestInt(frames_from(0)));
  for (int k = 0; k < count; k += lanes) {
    auto bits = lane_numbers + hn::Set(du, first + static_cast<std::uint32_t>(k));
    bits = (bits ^ hn::ShiftRight<16>(bits)) * hn::Set(du, scramble_factors[0]);
    bits = (bits ^ hn::ShiftRight<13>(bits)) * hn::Set(du, scramble_factors[1]);
    bits = hn::ShiftRight<8>(bits ^ hn::ShiftRight<16>(bits));
    const Floats angle = hn::ConvertTo(d, hn::BitCast(di, bits)) * all(0x1p-24f);
    hn::Store(cosines(angle), d, knots.x.data() + k);
    hn::Store(sines(angle), d, knots.y.data() + k);
  }
}

/// One coordinate of the spline from each knot to the next, as a cubic in the way between them.
struct Cubics {
  HWY_INLINE Cubics(const KnotRow& knots, int count) {
    for (int k = 0; k < count; k += lanes) {
      const auto knot = [&](int ahead) HWY_ATTR { return hn::LoadU(d, knots.data() + k + ahead); };
      const Floats square = hn::MulSub(knot(0) + knot(2), all(0.5f), knot(1));
      const Floats cube =
          hn::MulAdd(knot(3) - knot(0), all(1.f / 6), (knot(1) - knot(2)) * all(0.5f));
      hn::Store(hn::MulAdd(square, all(1.f / 3), knot(1)), d, terms[0].data() + k);
      hn::Store((knot(2) - knot(0)) * all(0.5f), d, terms[1].data() + k);
      hn::Store(square, d, terms[2].data() + k);
      hn::Store(cube, d, terms[3].data() + k);
    }
  }

  /// A vector of frames spans fewer knots than it has lanes, so a load and a shuffle do for a
  /// gather.
  [[nodiscard]] HWY_INLINE Floats at(int base, Ints knot, Floats t) const {
    const auto pick = hn::IndicesFromVec(d, knot - hn::Set(di, base));
    const auto term = [&](int power) HWY_ATTR {
      return hn::TableLookupLanes(hn::LoadU(d, terms[power].data() + base), pick);
    };
    return hn::MulAdd(hn::MulAdd(hn::MulAdd(term(3), t, term(2)), t, term(1)), t, term(0));
  }

  HWY_ALIGN std::array<KnotRow, 4> terms;
};

template <class Phase>
HWY_INLINE void add_band(const Band& band, const Phase& carrier, const Chunk& envelope,
                         Chunk& out) {
  const int count =
      static_cast<int>(hn::GetLane(at(band.position, all(chunk_frames - lanes)))) + lanes;
  Knots knots;
  make_knots(band.first_knot, count + lanes, knots);

  HWY_ALIGN std::array<std::int32_t, chunk_frames> knot_of;
  HWY_ALIGN Chunk way;
  for (int i = 0; i < chunk_frames; i += lanes) {
    const Floats position = at(band.position, frames_from(i));
    const Floats whole = hn::Floor(position);
    hn::Store(hn::NearestInt(whole), di, knot_of.data() + i);
    hn::Store(position - whole, d, way.data() + i);
  }

  const Cubics xs{knots.x, count};
  const Cubics ys{knots.y, count};
  for (int i = 0; i < chunk_frames; i += lanes) {
    const Ints knot = hn::Load(di, knot_of.data() + i);
    const Floats x = xs.at(knot_of[i], knot, load(way, i));
    const Floats y = ys.at(knot_of[i], knot, load(way, i));
    const Floats noise = hn::MulAdd(x, carrier.sin_from(i), y * carrier.cos_from(i));
    add_product(load(envelope, i), noise, out.data() + i);
  }
}

void add_noise(const Band& band, const Chunk& envelope, Chunk& out) {
  if (band.carrier.bend == 0) {
    add_band(band, SteadyPhase{band.carrier, {.gain = 1}}, envelope, out);
  } else {
    add_band(band, BentPhase{band.carrier}, envelope, out);
  }
}

/// Each half of a vector of mono frames is doubled up into a vector of left and right.
void mix(const float* mono, std::size_t frames, float left, float right, float* stereo) {
  const Floats gains = hn::OddEven(all(right), all(left));
  const auto halves = hn::ShiftRight<1>(hn::NearestInt(frames_from(0)));
  const auto lower = hn::IndicesFromVec(d, halves);
  const auto upper = hn::IndicesFromVec(d, halves + hn::Set(di, lanes / 2));
  std::size_t i = 0;
  for (; i + lanes <= frames; i += lanes) {
    const Floats samples = hn::LoadU(d, mono + i);
    add_product(gains, hn::TableLookupLanes(samples, lower), stereo + 2 * i);
    add_product(gains, hn::TableLookupLanes(samples, upper), stereo + 2 * i + lanes);
  }
  for (; i < frames; ++i) {
    stereo[2 * i] += left * mono[i];
    stereo[2 * i + 1] += right * mono[i];
  }
}

constexpr Kernels kernels{envelope, add_sine, add_wave, add_noise, mix};

}  // namespace

const Kernels* target_kernels() { return &kernels; }

#endif

}  // namespace anima::detail::sound::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace anima::detail::sound {

HWY_EXPORT(target_kernels);

const Kernels& best_kernels() { return *HWY_DYNAMIC_DISPATCH(target_kernels)(); }

}  // namespace anima::detail::sound
#endif
