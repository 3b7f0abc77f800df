#include "sound/kernels/kernels.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/maths.hpp"

namespace anima::detail::sound {
namespace {

float at(Chirp chirp, int frame) {
  const auto i = static_cast<float>(frame);
  return chirp.start + i * (chirp.step + i * chirp.bend);
}

void decay_curve(Decay decay, Chunk& out) {
  const auto power = [](double exponent) { return two_to_the(static_cast<float>(exponent)); };
  const float factor = power(decay.slope);
  float level = decay.gain * power(decay.exponent);
  for (float& value : out) {
    value = level;
    level *= factor;
  }
}

void envelope(Decay decay, Attack attack, Chunk& out) {
  decay_curve(decay, out);
  if (attack.start >= 1) return;
  for (int i = 0; i < chunk_frames; ++i) {
    out[i] *= raised_cosine(attack.start + static_cast<float>(i) * attack.step);
  }
}

void add_sine(Chirp phase, Decay decay, Chunk& out) {
  Chunk levels;
  decay_curve(decay, levels);
  for (int i = 0; i < chunk_frames; ++i) out[i] += levels[i] * sine(at(phase, i));
}

/// Highest power first.
template <std::size_t count>
float polynomial(const std::array<float, count>& terms, float x) {
  float sum = terms[0];
  for (std::size_t k = 1; k < count; ++k) sum = sum * x + terms[k];
  return sum;
}

/// A phase as its distance in turns from where the wave rises through zero, and the wave's sign.
struct FoldedPhase {
  /// Odd harmonics alone are folded to within a quarter turn, where a float is finer.
  FoldedPhase(float turns, int stride) {
    const float part = turns - static_cast<float>(static_cast<std::int32_t>(turns));
    sign = part < 0.5f ? 1 : -1;
    size = std::min(part, 1 - part);
    if (stride == 2) size = std::min(size, 0.5f - size);
  }

  float size;
  float sign;
};

/// The harmonics up to `last_whole` at a folded phase, in the closed form of fourier_tail.hpp.
float whole_harmonics(Harmonics harmonics, float size) {
  namespace fit = fourier_tail;
  constexpr float pi = std::numbers::pi_v<float>;
  const auto order = static_cast<float>(harmonics.order());
  const float turns = harmonics.stride == 1 ? size / 2 : harmonics.triangle ? 0.25f - size : size;
  const float a = 2 * pi * turns;
  const float z = a * order;
  const float sin = sine(turns * order);
  const float cos = sine(turns * order + 0.25f);
  const float ripple =
      (polynomial(fit::p, z) * cos + polynomial(fit::r, z) * sin) / polynomial(fit::q, z);
  const float h = a * polynomial(fit::h, a * a);
  if (harmonics.triangle)
    return (pi * pi * size + (z * ripple - cos + h * sin / order) / order) / 2;
  const float integral =
      pi / 2 - ripple - (h * cos - polynomial(fit::h_slope, a * a) * sin / order) / order;
  return harmonics.stride == 1 ? integral - a : integral / 2;
}

/// Past those that have a closed form, each harmonic comes from the one before by Reinsch's
/// recurrence, which stays exact at small angles.
void add_wave(Chirp phase, Harmonics harmonics, const Chunk& envelope, Chunk& out) {
  const int first = harmonics.first_by_recurrence();
  const auto stride = static_cast<float>(harmonics.stride);
  const auto lowest = static_cast<float>(first);
  Chunk value;
  Chunk change;
  Chunk pull;
  for (int i = 0; i < chunk_frames; ++i) {
    const FoldedPhase folded(at(phase, i), harmonics.stride);
    const float level = envelope[i] * folded.sign;
    const float chord = 2 * sine(folded.size * stride / 2);
    value[i] = level * sine(folded.size * lowest);
    change[i] = stride * value[i];
    pull[i] = chord * chord;
    if (first == 1) continue;
    change[i] = value[i] - level * sine(folded.size * (lowest - stride));
    out[i] += level * whole_harmonics(harmonics, folded.size);
  }
  for (int k = first; k <= harmonics.last; k += harmonics.stride) {
    const float weight = harmonics.weight(k);
    if (k <= harmonics.last_whole) {
      for (int i = 0; i < chunk_frames; ++i) out[i] += weight * value[i];
    } else {
      for (int i = 0; i < chunk_frames; ++i) {
        const float step = phase.step + 2 * static_cast<float>(i) * phase.bend;
        const float margin = nyquist_step - static_cast<float>(k) * step;
        out[i] += weight * value[i] * std::clamp(margin / (nyquist_step - fade_step), 0.f, 1.f);
      }
    }
    for (int i = 0; i < chunk_frames; ++i) {
      change[i] -= pull[i] * value[i];
      value[i] += change[i];
    }
  }
}

void add_noise(const Band& band, const Chunk& envelope, Chunk& out) {
  std::array<float, chunk_frames + 4> knot_x;
  std::array<float, chunk_frames + 4> knot_y;
  const auto knots = static_cast<std::uint32_t>(at(band.position, chunk_frames)) + 5;
  for (std::uint32_t k = 0; k < knots; ++k) {
    const float angle = random_fraction(band.first_knot + k);
    knot_x[k] = sine(angle + 0.25f);
    knot_y[k] = sine(angle);
  }
  for (int i = 0; i < chunk_frames; ++i) {
    const float position = at(band.position, i);
    const auto k = static_cast<int>(position);
    const float t = position - static_cast<float>(k);
    const float s = 1 - t;
    const float w0 = s * s * s * (1.f / 6);
    const float w1 = 2.f / 3 + t * t * (t / 2 - 1);
    const float w3 = t * t * t * (1.f / 6);
    const float w2 = 1 - w0 - w1 - w3;
    const auto blend = [&](const auto& knot) {
      return w0 * knot[k] + w1 * knot[k + 1] + w2 * knot[k + 2] + w3 * knot[k + 3];
    };
    const float turns = at(band.carrier, i);
    out[i] += envelope[i] * (blend(knot_x) * sine(turns) + blend(knot_y) * sine(turns + 0.25f));
  }
}

void mix(std::span<const float> mono, Gains gains, float* left, float* right) {
  for (std::size_t i = 0; i < mono.size(); ++i) {
    left[i] += gains.left * mono[i];
    right[i] += gains.right * mono[i];
  }
}

constexpr Kernels kernels{envelope, add_sine, add_wave, add_noise, mix};

}  // namespace

const Kernels& plain_kernels() { return kernels; }

#ifndef ANIMA_HAS_HIGHWAY
const Kernels& best_kernels() { return kernels; }
#endif

}  // namespace anima::detail::sound
