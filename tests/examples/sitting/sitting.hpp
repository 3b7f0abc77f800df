#pragma once

#include <SDL_gamecontroller.h>
#include <SDL_keycode.h>

#include <cstdint>
#include <filesystem>
#include <initializer_list>

#include "screenshot.hpp"
#include "updraft/window.hpp"

namespace updraft {

/// One run of the game with no display, played as a person would: by SDL's events, and by looking.
/// Time passes only in these calls.
class Sitting {
 public:
  /// Throws if the game cannot start. It is silent unless `SDL_AUDIODRIVER` names a driver.
  explicit Sitting(const std::filesystem::path& save_file, std::uint32_t seed = 1);

  /// Each press takes one frame.
  void press(std::initializer_list<SDL_Keycode> keys);
  void press(SDL_GameControllerButton button);
  void hold(SDL_Keycode key, Time duration);
  void point_at(Vec2 point);
  void click(Vec2 point);
  void wait(Time duration);

  [[nodiscard]] Screenshot look();
  [[nodiscard]] bool running() const { return running_; }

 private:
  Window window_;
  bool running_ = true;
};

}  // namespace updraft
