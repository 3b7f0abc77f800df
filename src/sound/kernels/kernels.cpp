#include "sound/kernels.hpp"

#include <algorithm>
#include <cmath>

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

/// Each harmonic comes from the last by Reinsch's recurrence, which stays exact at small angles.
void add_wave(Chirp phase, Harmonics harmonics, const Chunk& envelope, Chunk& out) {
  const auto stride = static_cast<float>(harmonics.stride);
  Chunk value;
  Chunk change;
  Chunk pull;
  for (int i = 0; i < chunk_frames; ++i) {
    const float turns = at(phase, i);
    const float chord = 2 * sine(turns * stride / 2);
    value[i] = envelope[i] * sine(turns);
    change[i] = stride * value[i];
    pull[i] = chord * chord;
  }
  for (int k = 1; k <= harmonics.last; k += harmonics.stride) {
    const float weight = harmonics.weight(k);
    if (k <= harmonics.last_whole) {
      for (int i = 0; i < chunk_frames; ++i) out[i] += weight * value[i];
    } else {
      for (int i = 0; i < chunk_frames; ++i) {
        const float step = phase.step + 2 * static_cast<float>(i) * phase.bend;
        const float room = nyquist_step - static_cast<float>(k) * step;
        out[i] += weight * value[i] * std::clamp(room / (nyquist_step - fade_step), 0.f, 1.f);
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

void mix(const float* mono, std::size_t frames, float left, float right, float* stereo) {
  for (std::size_t i = 0; i < frames; ++i) {
    stereo[2 * i] += left * mono[i];
    stereo[2 * i + 1] += right * mono[i];
  }
}

constexpr Kernels kernels{envelope, add_sine, add_wave, add_noise, mix};

}  // namespace

const Kernels& plain_kernels() { return kernels; }

#ifndef ANIMA_HAS_HIGHWAY
const Kernels& best_kernels() { return kernels; }
#endif

}  // namespace anima::detail::sound
