// The SIMD twin of `add_wave` in kernels.cpp: saws, squares and triangles from their harmonics.

#if defined(ANIMA_SOUND_WAVES_INL_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef ANIMA_SOUND_WAVES_INL_HPP
#undef ANIMA_SOUND_WAVES_INL_HPP
#else
#define ANIMA_SOUND_WAVES_INL_HPP
#endif

#include <hwy/highway.h>

#include <numbers>

#include "sound/kernels/fourier_tail.hpp"
#include "sound/kernels/phases-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace anima::detail::sound::HWY_NAMESPACE {

/// A phase from −1/2 to 1/2 with the same harmonics. Odd harmonics alone are folded further, to
/// within a quarter turn, where a float is finer.
HWY_INLINE Floats fold_phases(Floats turns, int stride) {
  const Floats near = turns - hn::Round(turns);
  if (stride == 1) return near;
  const Floats size = hn::Abs(near);
  return hn::CopySignToAbs(hn::Min(size, all(0.5f) - size), near);
}

/// The harmonics up to `last_whole`, in the closed form of fourier_tail.hpp.
HWY_INLINE void add_whole_harmonics(Chirp phase, Harmonics harmonics, const Chunk& envelope,
                                    Chunk& out) {
  namespace fit = fourier_tail;
  constexpr float pi = std::numbers::pi_v<float>;
  const auto order = static_cast<float>(harmonics.order());
  const Floats inverse = all(1 / order);
  for (int i = 0; i < chunk_frames; i += lanes) {
    const Floats near = fold_phases(at(phase, frames_from(i)), harmonics.stride);
    const Floats turns = harmonics.stride == 1 ? all(0.5f) * hn::Abs(near)
                         : harmonics.triangle  ? all(0.25f) - hn::Abs(near)
                                               : hn::Abs(near);
    const Floats a = turns * all(2 * pi);
    const Floats z = a * all(order);
    const Floats sin = sines(turns * all(order));
    const Floats cos = cosines(turns * all(order));
    const Floats ripple = hn::MulAdd(polynomials(fit::p, z), cos, polynomials(fit::r, z) * sin) /
                          polynomials(fit::q, z);
    const Floats h = a * polynomials(fit::h, a * a);
    Floats sum;
    if (harmonics.triangle) {
      const Floats corner = hn::MulAdd(h * inverse, sin, hn::MulSub(z, ripple, cos));
      sum = all(0.5f) * hn::MulAdd(corner, inverse, all(pi * pi) * hn::Abs(near));
    } else {
      const Floats rest = hn::MulSub(h, cos, polynomials(fit::h_slope, a * a) * inverse * sin);
      const Floats integral = hn::NegMulAdd(rest, inverse, all(pi / 2) - ripple);
      sum = harmonics.stride == 1 ? integral - a : all(0.5f) * integral;
    }
    add_product(load(envelope, i), hn::CopySign(sum, near), out.data() + i);
  }
}

/// One harmonic of one vector of frames, which Reinsch's recurrence turns into the next.
struct HarmonicLanes {
  HWY_INLINE HarmonicLanes(Chirp phase, int first, int stride, int i)
      : step(hn::MulAdd(frames_from(i), all(2 * phase.bend), all(phase.step))), sum(all(0)) {
    const Floats near = fold_phases(at(phase, frames_from(i)), stride);
    const auto harmonic = [&](float k) HWY_ATTR { return sines(near * all(k)); };
    const Floats chord = all(2) * harmonic(static_cast<float>(stride) / 2);
    pull = chord * chord;
    value = harmonic(static_cast<float>(first));
    change = first == 1 ? all(static_cast<float>(stride)) * value
                        : value - harmonic(static_cast<float>(first - stride));
  }

  HWY_INLINE void add(Floats weight) {
    sum = hn::MulAdd(weight, value, sum);
    change = hn::NegMulAdd(pull, value, change);
    value += change;
  }

  /// For a harmonic `k` that is near the Nyquist frequency.
  HWY_INLINE void add_fading(Floats weight, int k) {
    constexpr float steepness = 1 / (nyquist_step - fade_step);
    const Floats margin = hn::NegMulAdd(all(static_cast<float>(k)), step, all(nyquist_step));
    add(weight * unit_clamp(margin * all(steepness)));
  }

  Floats step;
  Floats sum;
  Floats pull;
  Floats value;
  Floats change;
};

inline void add_wave(Chirp phase, Harmonics harmonics, const Chunk& envelope, Chunk& out) {
  if (harmonics.last == 1 && harmonics.last_whole == 1) {
    for (int i = 0; i < chunk_frames; i += lanes) {
      add_product(load(envelope, i), sines(at(phase, frames_from(i))), out.data() + i);
    }
    return;
  }
  const int first = harmonics.first_by_recurrence();
  const int stride = harmonics.stride;
  if (first > 1) add_whole_harmonics(phase, harmonics, envelope, out);
  if (first > harmonics.last) return;
  // Four vectors at a time, so that no step of the recurrence waits for the one before.
  for (int i = 0; i < chunk_frames; i += 4 * lanes) {
    std::array<HarmonicLanes, 4> four{{{phase, first, stride, i},
                                       {phase, first, stride, i + lanes},
                                       {phase, first, stride, i + 2 * lanes},
                                       {phase, first, stride, i + 3 * lanes}}};
    int k = first;
    for (; k <= harmonics.last_whole; k += stride) {
      for (HarmonicLanes& each : four) each.add(all(harmonics.weight(k)));
    }
    for (; k <= harmonics.last; k += stride) {
      for (HarmonicLanes& each : four) each.add_fading(all(harmonics.weight(k)), k);
    }
    for (int v = 0; v < 4; ++v) {
      add_product(load(envelope, i + v * lanes), four[v].sum, out.data() + i + v * lanes);
    }
  }
}

}  // namespace anima::detail::sound::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
