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
class ScalarMixer {
 public:
  ScalarMixer(const Patch& patch, int sample_rate);

  void play(float pitch, float left, float right, std::uint32_t seed);
  void render(std::span<float> stereo);

 private:
  struct Note {
    float left = 0, right = 0;
    std::size_t frame = 0;
    /// A partial's next sample is pull * now - damp * before. In floats, low notes drift off pitch.
    std::array<double, 4> now{}, before{}, pull{}, damp{};
    std::uint32_t bits = 0;
    float level = 0, fall = 0, a1 = 0, a2 = 0, z1 = 0, z2 = 0;

    float next_sample();
  };

  Patch patch_;
  double rate_;
  std::vector<float> attack_;
  std::vector<Note> notes_;
};

}  // namespace anima::bench
