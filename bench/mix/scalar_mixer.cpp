#include "scalar_mixer.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace anima::bench {

namespace {

using std::numbers::pi;

float side_gain(float gain, float away) {
  return away > 0 ? gain * std::cos(std::numbers::pi_v<float> / 2 * away) : gain;
}

}  // namespace

ScalarMixer::ScalarMixer(const Patch& patch, int sample_rate) : patch_(patch), rate_(sample_rate) {
  for (std::size_t p = 0; p < falls_.size(); ++p) {
    falls_[p] = std::exp(-patch.partials[p].decay / rate_);
  }
  const double frames = patch.attack * rate_;
  for (int i = 0; i < frames; ++i) {
    attack_.push_back(static_cast<float>((1 - std::cos(pi * i / frames)) / 2));
  }
}

void ScalarMixer::play(float pitch, float gain, float pan, std::uint32_t seed) {
  Note note{.left = side_gain(gain, pan),
            .right = side_gain(gain, -pan),
            .bits = (seed + 1) * 0x9e3779b9u};
  Course course{.pitch = pitch, .gain = gain, .pan = pan};
  for (std::size_t p = 0; p < note.now.size(); ++p) {
    // As if it had been at a quarter turn a frame until now.
    course.sin[p] = 1;
    note.before[p] = -patch_.partials[p].gain / falls_[p];
    note.damp[p] = falls_[p] * falls_[p];
  }
  // Even noise has a power of 1/3, the filter passes a share of it, and a sine's is 1/2.
  note.level = patch_.noise.gain * std::sqrt(1.5f) * 0x1p-31f;
  note.fall = static_cast<float>(std::exp(-patch_.noise.decay / rate_));
  tune(note, course, pitch);
  notes_.push_back(note);
  courses_.push_back(course);
}

void ScalarMixer::change(std::size_t index, float pitch, float gain, float pan, int steps) {
  Course& course = courses_[index];
  course.steps = steps;
  course.pitch_factor = std::pow(pitch / course.pitch, 1.0 / steps);
  course.gain_step = (gain - course.gain) / static_cast<float>(steps);
  course.pan_step = (pan - course.pan) / static_cast<float>(steps);
}

/// Keeps each partial's phase and size.
void ScalarMixer::tune(Note& note, Course& course, double pitch) const {
  const double step = 2 * pi * pitch / rate_;
  for (std::size_t p = 0; p < note.now.size(); ++p) {
    const double ahead = (note.now[p] * course.cos[p] - note.before[p] * falls_[p]) / course.sin[p];
    const double angle = patch_.partials[p].ratio * step;
    course.cos[p] = std::cos(angle);
    course.sin[p] = std::sin(angle);
    note.before[p] = (note.now[p] * course.cos[p] - ahead * course.sin[p]) / falls_[p];
    note.pull[p] = 2 * falls_[p] * course.cos[p];
  }
  const auto centre = static_cast<float>(patch_.noise.ratio * step);
  const float alpha = std::sin(centre) / (2 * patch_.noise.q);
  const float passed = alpha / (1 + alpha);
  note.level *= std::sqrt(passed / note.passed);
  note.passed = passed;
  note.a1 = -2 * std::cos(centre) / (1 + alpha);
  note.a2 = (1 - alpha) / (1 + alpha);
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

template <bool ramped>
void ScalarMixer::add(Note& kept, float left_step, float right_step,
                      std::span<float> stereo) const {
  // A copy cannot alias the output, so it can stay in registers.
  Note note = kept;
  std::size_t i = 0;
  const auto add_sample = [&](float sample) {
    stereo[i++] += note.left * sample;
    stereo[i++] += note.right * sample;
    if constexpr (ramped) {
      note.left += left_step;
      note.right += right_step;
    }
  };
  while (i < stereo.size() && note.frame < attack_.size()) {
    add_sample(attack_[note.frame++] * note.next_sample());
  }
  while (i < stereo.size()) add_sample(note.next_sample());
  kept = note;
}

void ScalarMixer::render(std::span<float> stereo) {
  std::fill(stereo.begin(), stereo.end(), 0.f);
  for (std::size_t n = 0; n < notes_.size(); ++n) {
    Note& note = notes_[n];
    Course& course = courses_[n];
    std::span<float> rest = stereo;
    for (; course.steps > 0 && !rest.empty(); rest = rest.subspan(2 * tuning_frames)) {
      --course.steps;
      tune(note, course, course.pitch * (1 + course.pitch_factor) / 2);
      course.pitch *= course.pitch_factor;
      course.gain += course.gain_step;
      course.pan += course.pan_step;
      add<true>(note, (side_gain(course.gain, course.pan) - note.left) / tuning_frames,
                (side_gain(course.gain, -course.pan) - note.right) / tuning_frames,
                rest.first(2 * tuning_frames));
    }
    if (!rest.empty()) add<false>(note, 0, 0, rest);
  }
}

}  // namespace anima::bench
