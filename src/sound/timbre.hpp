#pragma once

// The arithmetic that turns a partial or a band of noise into the arguments of a kernel. Both
// synthesisers use it, so a voice sounds the same whether or not it holds.

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numbers>

#include "core/maths.hpp"
#include "sound/kernels/kernels.hpp"
#include "sound/voice_def.hpp"
#include "sound/voice_ranges.hpp"

namespace anima::detail::sound {

/// The most that a voice reaches: just under 0.5, which leaves room for rounding.
inline constexpr double ceiling = 0.49995;
inline constexpr double end_fade_seconds = 0.006;
inline constexpr int most_harmonics = 128;
/// What has decayed by this many halvings, or has less than this gain, is not worth making.
inline constexpr float faded_exponent = -24;
inline constexpr float faintest_gain = 1e-9f;
/// A cubic B-spline through unit knots has 151/315 of their power; this makes up for it.
inline constexpr float noise_size = 1.44433f;
/// No band or filter is centred lower.
inline constexpr double lowest_band_hz = 20;

/// How a wave is made of sines, and the highest that any number of its first harmonics reach.
struct Waveform {
  /// Keeps the harmonics that are under the Nyquist frequency, for steps from `slowest` to
  /// `fastest` turns a frame.
  void limit_band(double slowest, double fastest) {
    const double most = harmonics.last;
    harmonics.last = static_cast<int>(std::min(most, nyquist_step / slowest));
    harmonics.last_whole = static_cast<int>(std::min(most, fade_step / fastest));
  }

  float fundamental;
  float peak;
  Harmonics harmonics;
};

[[nodiscard]] constexpr Waveform waveform_of(Wave wave) {
  constexpr float pi = std::numbers::pi_v<float>;
  switch (wave) {
    case Wave::triangle:
      return {8 / (pi * pi), 1, {.last = most_harmonics, .stride = 2, .triangle = true}};
    case Wave::square:
      return {4 / pi, 4 / pi, {.last = most_harmonics, .stride = 2}};
    case Wave::saw:
      return {2 / pi, 1.179f, {.last = most_harmonics}};
    default:
      return {1, 1, {}};
  }
}

/// Of a number that is not negative.
[[nodiscard]] inline double fraction(double value) {
  return value - (value < 0x1p31 ? static_cast<std::int32_t>(value) : std::floor(value));
}

[[nodiscard]] inline Chirp chirp(double start, double first_step, double last_step) {
  return {static_cast<float>(start), static_cast<float>(first_step),
          static_cast<float>((last_step - first_step) / (2 * chunk_frames))};
}

/// How far a phase moves in a chunk.
[[nodiscard]] inline double travel(double first_step, double last_step) {
  return (first_step + last_step) * (chunk_frames / 2.0);
}

/// Its frequency over the pitch.
[[nodiscard]] inline double detuned_ratio(const PartialDef& partial) {
  const double ratio = voice_ranges::ratio.hold(partial.ratio);
  if (partial.detune == 0) return ratio;
  return ratio * two_to_the(voice_ranges::detune.hold(partial.detune) * (1.0 / 1200));
}

/// In halvings a second, and so not positive.
[[nodiscard]] inline double decay_slope(float decay) {
  return -std::numbers::log2e * voice_ranges::decay.hold(decay);
}

/// The pitch at the end of its glide over that at the start.
[[nodiscard]] inline float glide_of(const VoiceDef& voice) {
  return (voice.allow_fall ? voice_ranges::falling_glide : voice_ranges::glide).hold(voice.glide);
}

/// What picks the knots of a voice's noise.
[[nodiscard]] constexpr std::uint32_t noise_key(std::uint32_t seed) {
  return scramble(seed + 0x9e3779b9u);
}

/// Where a band lies at any pitch. One that would cross the Nyquist frequency is narrowed and held
/// under it.
class BandShape {
 public:
  BandShape() = default;
  BandShape(const NoiseDef& noise, double frame_seconds)
      : ratio_(voice_ranges::ratio.hold(noise.ratio)),
        knots_a_turn_(1 / (width * voice_ranges::q.hold(noise.q))),
        lowest_(lowest_band_hz * frame_seconds) {}

  /// The carrier's step, for that of the pitch.
  [[nodiscard]] double centre(double step) const {
    return std::clamp(ratio_ * step, lowest_, highest);
  }
  /// The greatest step of the pitch at which its pace is surely within `most`.
  [[nodiscard]] double fastest_step(double most) const { return most / (knots_a_turn_ * ratio_); }
  /// In knots a frame.
  [[nodiscard]] double pace(double centre) const {
    return std::min(centre * knots_a_turn_, (nyquist_step - centre) * (1 / reach));
  }

 private:
  /// The half-power width, and how far from its centre it is 50 dB down, in knots a second.
  static constexpr double width = 0.455;
  static constexpr double reach = 0.8;
  static constexpr double highest = 0.4;

  double ratio_ = 0;
  double knots_a_turn_ = 0;
  double lowest_ = 0;
};

}  // namespace anima::detail::sound
