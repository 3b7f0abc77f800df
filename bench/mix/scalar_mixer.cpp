#include "scalar_mixer.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace anima::bench {

using std::numbers::pi;

ScalarMixer::ScalarMixer(const Patch& patch, int sample_rate) : patch_(patch), rate_(sample_rate) {
  const double frames = patch.attack * rate_;
  for (int i = 0; i < frames; ++i) {
    attack_.push_back(static_cast<float>((1 - std::cos(pi * i / frames)) / 2));
  }
}

void ScalarMixer::play(float pitch, float left, float right, std::uint32_t seed) {
  Note note{.left = left, .right = right, .bits = (seed + 1) * 0x9e3779b9u};
  for (std::size_t p = 0; p < note.now.size(); ++p) {
    const Patch::Partial& partial = patch_.partials[p];
    const double angle = 2 * pi * partial.ratio * pitch / rate_;
    const double fall = std::exp(-partial.decay / rate_);
    note.before[p] = -partial.gain * std::sin(angle) / fall;
    note.pull[p] = 2 * fall * std::cos(angle);
    note.damp[p] = fall * fall;
  }
  const double centre = 2 * pi * patch_.noise.ratio * pitch / rate_;
  const double alpha = std::sin(centre) / (2 * patch_.noise.q);
  const double passed = alpha / (1 + alpha);
  // Even noise has a power of 1/3, the filter passes a share of it, and a sine's is 1/2.
  note.level = static_cast<float>(patch_.noise.gain * std::sqrt(1.5 * passed) * 0x1p-31);
  note.fall = static_cast<float>(std::exp(-patch_.noise.decay / rate_));
  note.a1 = static_cast<float>(-2 * std::cos(centre) / (1 + alpha));
  note.a2 = static_cast<float>((1 - alpha) / (1 + alpha));
  notes_.push_back(note);
}

inline float ScalarMixer::Note::next_sample() {
  const double partials = (now[0] + now[2]) + (now[1] + now[3]);
  for (std::size_t p = 0; p < now.size(); ++p) {
    const double next = pull[p] * now[p] - damp[p] * before[p];
    before[p] = now[p];
    now[p] = next;
  }

  bits ^= bits << 13;
  bits ^= bits >> 17;
  bits ^= bits << 5;
  const auto white = static_cast<float>(static_cast<std::int32_t>(bits));
  // Written so that a sample waits for only one multiply and one subtraction of the one before.
  const float poles = (white - a2 * z2) - a1 * z1;
  const float band = level * (poles - z2);
  z2 = z1;
  z1 = poles;
  level *= fall;
  return static_cast<float>(partials) + band;
}

void ScalarMixer::render(std::span<float> stereo) {
  std::fill(stereo.begin(), stereo.end(), 0.f);
  for (Note& kept : notes_) {
    // A copy cannot alias the output, so it can stay in registers.
    Note note = kept;
    std::size_t i = 0;
    const auto add = [&](float sample) {
      stereo[i++] += note.left * sample;
      stereo[i++] += note.right * sample;
    };
    while (i < stereo.size() && note.frame < attack_.size()) {
      add(attack_[note.frame++] * note.next_sample());
    }
    while (i < stereo.size()) add(note.next_sample());
    kept = note;
  }
}

}  // namespace anima::bench
