#include "plain_mixer.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace anima::bench {
namespace {

constexpr float pi = std::numbers::pi_v<float>;

}  // namespace

void PlainMixer::play(const Patch& patch, float pitch, float left, float right,
                      std::uint32_t seed) {
  Note note{.patch = patch, .left = left, .right = right, .bits = (seed + 1) * 0x9e3779b9u};
  for (std::size_t p = 0; p < note.steps.size(); ++p) {
    note.steps[p] = double{patch.partials[p].ratio} * pitch / rate_;
  }
  const float centre = 2 * pi * patch.noise.ratio * pitch / rate_;
  const float alpha = std::sin(centre) / (2 * patch.noise.q);
  const float passed = alpha / (1 + alpha);
  // Even noise has a power of 1/3, the filter passes a share of it, and a sine's is 1/2.
  note.b0 = passed * std::sqrt(1.5f / passed);
  note.a1 = -2 * std::cos(centre) / (1 + alpha);
  note.a2 = (1 - alpha) / (1 + alpha);
  notes_.push_back(note);
}

inline float PlainMixer::next_sample(Note& note) const {
  const Patch& patch = note.patch;
  const float time = static_cast<float>(note.frame++) / rate_;
  float sum = 0;
  for (std::size_t p = 0; p < note.phases.size(); ++p) {
    const Patch::Partial& partial = patch.partials[p];
    double& phase = note.phases[p];
    sum += partial.gain * expf(-partial.decay * time) * sinf(2 * pi * static_cast<float>(phase));
    phase += note.steps[p];
    if (phase >= 1) phase -= 1;
  }

  note.bits ^= note.bits << 13;
  note.bits ^= note.bits >> 17;
  note.bits ^= note.bits << 5;
  const float white = note.b0 * static_cast<float>(static_cast<std::int32_t>(note.bits)) * 0x1p-31f;
  const float band = white + note.z1;
  note.z1 = note.z2 - note.a1 * band;
  note.z2 = -white - note.a2 * band;
  sum += patch.noise.gain * expf(-patch.noise.decay * time) * band;

  return time < patch.attack ? sum * (1 - cosf(pi * time / patch.attack)) / 2 : sum;
}

void PlainMixer::render(std::span<float> stereo) {
  std::fill(stereo.begin(), stereo.end(), 0.f);
  for (Note& kept : notes_) {
    // A copy cannot alias the output, so it can stay in registers.
    Note note = kept;
    for (std::size_t i = 0; i < stereo.size(); i += 2) {
      const float sample = next_sample(note);
      stereo[i] += note.left * sample;
      stereo[i + 1] += note.right * sample;
    }
    kept = note;
  }
}

}  // namespace anima::bench
