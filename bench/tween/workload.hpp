#pragma once

// The work of `tween` and `tween_churn`, which every contender does in its own way.

#include <cstdint>
#include <memory>
#include <vector>

namespace anima::bench {

inline constexpr int curve_count = 31;
inline constexpr int frames_in_a_run = 400;

/// What is moved: a float in an object of a game's own.
struct alignas(64) Sprite {
  float value = 0;
  std::uint32_t index = 0;
  /// How many tweens it has been given.
  std::uint32_t legs = 0;
};

struct Leg {
  float end;
  int frames;
  /// 0 is linear; then in, out and in-out of quad, cubic, quart, quint, sine, expo, circ, back,
  /// elastic and bounce.
  int curve;
};

/// A sprite's next tween. With `churn` it lasts 10 to 60 frames. Without, it outlasts the run, by
/// the end of which the tweens are spread out along their curves.
inline Leg next_leg(Sprite& sprite, bool churn) {
  std::uint64_t bits = (std::uint64_t{sprite.index} << 32 | sprite.legs++) * 0x9e3779b97f4a7c15U;
  // With fewer rounds, the first legs' curves fall into a pattern that a processor learns.
  for (int round = 0; round < 3; ++round) bits = (bits ^ bits >> 29) * 0xd6e8feb86659fd93U;
  const auto below = [&](int shift, int bound) {
    return static_cast<int>((bits >> shift & 0xffff) * bound >> 16);
  };
  const int frames = churn ? 10 + below(32, 51) : 1 + frames_in_a_run * 100 / (15 + below(32, 86));
  return {static_cast<float>(below(16, 100)), frames, below(48, curve_count)};
}

/// With `churn`, each tween is replaced as it ends.
class Animator {
 public:
  Animator(std::size_t count, bool churn) : sprites_(count), churn_(churn) {
    for (std::size_t i = 0; i < count; ++i) sprites_[i].index = static_cast<std::uint32_t>(i);
  }
  Animator(const Animator&) = delete;
  Animator& operator=(const Animator&) = delete;
  virtual ~Animator() = default;

  /// Gives every sprite its first tween.
  virtual void start() = 0;
  virtual void frame() = 0;

  [[nodiscard]] const std::vector<Sprite>& sprites() const { return sprites_; }

 protected:
  std::vector<Sprite> sprites_;
  bool churn_;
};

std::unique_ptr<Animator> hand_written(std::size_t count, bool churn);
std::unique_ptr<Animator> tweeny_animator(std::size_t count, bool churn);
std::unique_ptr<Animator> qt_animator(std::size_t count, bool churn);

}  // namespace anima::bench
