#include <anima/sdl/rumble.hpp>

#include <algorithm>
#include <cmath>

namespace anima::sdl {

void Rumble::play(std::span<const Pulse> haptic, Time delay) {
  for (const Pulse& pulse : haptic) {
    const float strength = pulse.strength * options_.gain;
    if (!(strength > 0) || count_ == pulses_.size()) continue;
    pulses_[count_++] = {.time = std::max(pulse.time + delay, Time{}),
                         .strength = std::min(strength, 1.f),
                         .duration = std::max(pulse.duration, options_.shortest)};
  }
}

void Rumble::update(SDL_GameController* controller, Time step) {
  if (step <= Time{}) return;
  float strongest = 0;
  Time left;
  std::size_t kept = 0;
  for (Pulse pulse : std::span(pulses_).first(count_)) {
    const Time end = pulse.time + pulse.duration;
    if (pulse.time < step && pulse.strength > strongest) {
      strongest = pulse.strength;
      left = end;
    }
    pulse.time -= step;
    if (end > step) pulses_[kept++] = pulse;
  }
  count_ = kept;

  // The motors are left alone between haptics, so that the game can use them too.
  if (controller != nullptr && (strongest > 0 || running_)) {
    const auto speed = static_cast<Uint16>(std::lround(strongest * 0xffff));
    // To SDL, no milliseconds at all means for ever.
    const double milliseconds = std::clamp(std::ceil(left.seconds() * 1000), 1., 65535.);
    SDL_GameControllerRumble(controller, speed, speed, static_cast<Uint32>(milliseconds));
  }
  running_ = strongest > 0;
}

}  // namespace anima::sdl
