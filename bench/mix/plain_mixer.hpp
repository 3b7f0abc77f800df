#pragma once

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

/// The rival: a `sinf` and an `expf` for each partial of each sample, and for noise the cheapest
/// usual thing, a xorshift through a two-pole band-pass.
class PlainMixer {
 public:
  explicit PlainMixer(int sample_rate) : rate_(static_cast<float>(sample_rate)) {}

  void play(const Patch& patch, float pitch, float left, float right, std::uint32_t seed);
  void render(std::span<float> stereo);

 private:
  struct Note {
    Patch patch{};
    float left = 0, right = 0;
    int frame = 0;
    /// In turns.
    std::array<double, 4> phases{}, steps{};
    std::uint32_t bits = 0;
    float b0 = 0, a1 = 0, a2 = 0, z1 = 0, z2 = 0;
  };

  [[nodiscard]] float next_sample(Note& note) const;

  float rate_;
  std::vector<Note> notes_;
};

}  // namespace anima::bench
