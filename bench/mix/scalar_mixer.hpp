#pragma once

// The rival of `mix`: the loop that an audio programmer writes without SIMD. It calls no maths
// function for a sample.

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace anima::bench {

struct Patch {
  struct Partial {
    float ratio, gain, decay;
  };
  struct Noise {
    float gain, ratio, q, decay;
  };

  float attack;
  std::array<Partial, 4> partials;
  Noise noise;
};

/// Each partial is a two-pole resonator, which has its decay built in. The noise is a xorshift
/// through a two-pole band-pass, under an envelope that multiplies. The attack is a table.
/// A note that changes ramps its two gains, and is retuned every `tuning_frames`.
class ScalarMixer {
 public:
  ScalarMixer(const Patch& patch, int sample_rate);

  static constexpr std::size_t tuning_frames = 128;

  void play(float pitch, float gain, float pan, std::uint32_t seed);
  /// Notes are counted in the order played. It gets there in so many times `tuning_frames`.
  void change(std::size_t index, float pitch, float gain, float pan, int steps);
  /// While a note changes, `stereo` holds a multiple of `tuning_frames`.
  void render(std::span<float> stereo);

 private:
  struct Note {
    float left = 0, right = 0;
    std::size_t frame = 0;
    /// A partial's next sample is pull * now - damp * before. In floats, low notes drift off pitch.
    std::array<double, 4> now{}, before{}, pull{}, damp{};
    std::uint32_t bits = 0;
    float level = 0, passed = 1, fall = 0, a1 = 0, a2 = 0, z1 = 0, z2 = 0;

    float next_sample();
  };

  /// What only a change needs, kept apart so that a steady note does not pay for it.
  struct Course {
    int steps = 0;
    double pitch = 0, pitch_factor = 1;
    float gain = 0, gain_step = 0, pan = 0, pan_step = 0;
    /// Of each partial's angle a frame.
    std::array<double, 4> cos{}, sin{};
  };

  void tune(Note& note, Course& course, double pitch) const;
  template <bool ramped>
  void add(Note& kept, float left_step, float right_step, std::span<float> stereo) const;

  Patch patch_;
  /// What each partial is multiplied by in a frame.
  std::array<double, 4> falls_{};
  double rate_;
  std::vector<float> attack_;
  std::vector<Note> notes_;
  std::vector<Course> courses_;
};

}  // namespace anima::bench
