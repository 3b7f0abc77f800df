#pragma once

// Plays the haptics that a player's cues name on an SDL game controller.

#include <anima/core/time.hpp>
#include <anima/figure/cues.hpp>
#include <anima/sound/cue.hpp>

#include <SDL_gamecontroller.h>

#include <array>
#include <chrono>
#include <cstddef>
#include <span>

namespace anima::sdl {

struct RumbleOptions {
  /// Multiplies each pulse's strength.
  float gain = 1;
  /// A shorter pulse is drawn out to this, because a motor needs time to start.
  Time shortest = std::chrono::milliseconds{30};
};

/// Plays haptics on a controller's motors. Where pulses overlap, the strongest is felt. It is a
/// copyable value that never takes memory.
class Rumble {
 public:
  /// Pulses beyond this many at a time are left out.
  static constexpr int max_pulses = 64;

  Rumble() = default;
  explicit Rumble(const RumbleOptions& options) : options_(options) {}

  /// Times count from the start of the next `update`.
  void play(std::span<const Pulse> haptic, Time delay = {});
  void play(const Cue& cue) { play(cue.haptic, cue.offset); }
  void play(const Cues& cues) {
    for (const Cue& cue : cues) play(cue);
  }

  /// Forgets every pulse. The motors stop at the next `update`, or when their pulse ends.
  void stop() { count_ = 0; }

  /// Call it once a step, after `play`. The controller may be null, or have no motors. They stop by
  /// themselves if the calls do.
  void update(SDL_GameController* controller, Time step = frames(1));

 private:
  RumbleOptions options_;
  std::array<Pulse, max_pulses> pulses_{};
  std::size_t count_ = 0;
  bool running_ = false;
};

}  // namespace anima::sdl
