#pragma once

// A number on its way to a new value, for the sounds and the buses of a mixer.

#include <cstdint>

namespace anima::detail::sound {

/// Nothing that is heard changes faster, since it would click.
inline constexpr double shortest_ramp_seconds = 0.01;

/// Moves evenly, in steps of a frame or of a chunk. Its value is worked out from the steps that are
/// left, so it gathers no error and arrives exactly.
class Ramp {
 public:
  Ramp() = default;
  explicit Ramp(float value) : target_(value) {}

  [[nodiscard]] float value() const { return target_ - step_ * static_cast<float>(left_); }
  [[nodiscard]] float target() const { return target_; }
  [[nodiscard]] std::int64_t steps_left() const { return left_; }
  [[nodiscard]] bool moving() const { return left_ > 0; }

  /// With no steps, it is there at once.
  void aim(float target, std::int64_t steps) {
    step_ = steps > 0 ? (target - value()) / static_cast<float>(steps) : 0;
    left_ = step_ == 0 ? 0 : steps;
    target_ = target;
  }

  void advance() { left_ -= moving() ? 1 : 0; }

 private:
  float target_ = 0;
  float step_ = 0;
  std::int64_t left_ = 0;
};

}  // namespace anima::detail::sound
