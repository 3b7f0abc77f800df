// The kernels of kernels.cpp, with one frame in each lane.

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

HWY_INLINE Floats at(Sweep sweep, Floats i) {
  return hn::MulAdd(i, hn::MulAdd(i, all(sweep.bend), all(sweep.step)), all(sweep.start));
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

HWY_INLINE Floats first_levels(Decay decay) {
  const Floats exponents = hn::MulAdd(frames_from(0), all(decay.slope), all(decay.exponent));
  return all(decay.gain) * powers_of_two(exponents);
}

/// What takes one vector of levels to the next.
HWY_INLINE Floats level_factor(Decay decay) { return powers_of_two(all(decay.slope * lanes)); }

void envelope(Decay decay, Attack attack, Chunk& out) {
  const Floats factor = level_factor(decay);
  Floats levels = first_levels(decay);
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

void add_sine(Sweep phase, Decay decay, Chunk& out) {
  const Floats factor = level_factor(decay);
  Floats levels = first_levels(decay);
  for (int i = 0; i < chunk_frames; i += lanes, levels *= factor) {
    add_product(levels, sines(at(phase, frames_from(i))), out.data() + i);
  }
}

/// Harmonic by harmonic across the chunk, so that no step of the recurrence waits for the last.
void add_wave(Sweep phase, Harmonics harmonics, const Chunk& envelope, Chunk& out) {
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

struct Knots {
  HWY_ALIGN std::array<float, chunk_frames + 32> x;
  HWY_ALIGN std::array<float, chunk_frames + 32> y;
};

HWY_INLINE void make_knots(std::uint32_t first, int count, Knots& knots) {
  const auto lane_numbers = hn::BitCast(du, hn::NearestInt(frames_from(0)));
  for (int k = 0; k < count; k += lanes) {
    auto bits = lane_numbers + hn::Set(du, first + static_cast<std::uint32_t>(k));
    bits = (bits ^ hn::ShiftRight<16>(bits)) * hn::Set(du, scramble_factors[0]);
    bits = (bits ^ hn::ShiftRight<13>(bits)) * hn::Set(du, scramble_factors[1]);
    bits = hn::ShiftRight<8>(bits ^ hn::ShiftRight<16>(bits));
    const Floats angle = hn::ConvertTo(d, hn::BitCast(di, bits)) * all(0x1p-24f);
    hn::Store(sines(angle + all(0.25f)), d, knots.x.data() + k);
    hn::Store(sines(angle), d, knots.y.data() + k);
  }
}

/// A vector of frames spans fewer knots than it has lanes, so a load and a shuffle do for a gather.
void add_noise(const Band& band, const Chunk& envelope, Chunk& out) {
  const Sweep along = band.position;
  const Sweep carrier = band.carrier;
  Knots knots;
  const int last = static_cast<int>(hn::GetLane(at(along, all(chunk_frames - lanes))));
  make_knots(band.first_knot, last + lanes + 3, knots);

  for (int i = 0; i < chunk_frames; i += lanes) {
    const Floats position = at(along, frames_from(i));
    const Floats whole = hn::Floor(position);
    const auto knot = hn::NearestInt(whole);
    const std::int32_t base = hn::GetLane(knot);
    const auto pick = hn::IndicesFromVec(d, knot - hn::Set(di, base));

    const Floats t = position - whole;
    const Floats s = all(1) - t;
    const Floats w0 = s * s * (s * all(1.f / 6));
    const Floats w1 = hn::MulAdd(t * t, hn::MulSub(t, all(0.5f), all(1)), all(2.f / 3));
    const Floats w3 = t * t * (t * all(1.f / 6));
    const Floats w2 = (all(1) - w0) - (w1 + w3);
    const auto blend = [&](const float* from) HWY_ATTR {
      Floats sum = w0 * hn::TableLookupLanes(hn::LoadU(d, from), pick);
      sum = hn::MulAdd(w1, hn::TableLookupLanes(hn::LoadU(d, from + 1), pick), sum);
      sum = hn::MulAdd(w2, hn::TableLookupLanes(hn::LoadU(d, from + 2), pick), sum);
      return hn::MulAdd(w3, hn::TableLookupLanes(hn::LoadU(d, from + 3), pick), sum);
    };

    const Floats turns = at(carrier, frames_from(i));
    const Floats noise = hn::MulAdd(blend(knots.x.data() + base), sines(turns),
                                    blend(knots.y.data() + base) * sines(turns + all(0.25f)));
    add_product(load(envelope, i), noise, out.data() + i);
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
