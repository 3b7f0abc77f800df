#pragma once

// What the player asks for in one step, from the keyboard or from a script.

#include <anima/anima.hpp>

#include <SDL_scancode.h>

#include <bitset>
#include <cstdint>
#include <deque>
#include <filesystem>

namespace lamplight {

enum class Button : std::uint8_t { left, right, up, down, jump, attack, choose, pause };

class Controls {
 public:
  void set(Button button, bool down);
  void set(SDL_Scancode key, bool down);
  /// Forgets the presses, once a step has seen them.
  void end_step() { pressed_.reset(); }

  [[nodiscard]] bool held(Button button) const { return held_[static_cast<int>(button)]; }
  [[nodiscard]] bool pressed(Button button) const { return pressed_[static_cast<int>(button)]; }

 private:
  std::bitset<8> held_;
  std::bitset<8> pressed_;
};

/// A recorded game. Each line is `SECONDS BUTTON SECONDS_HELD`, in order of time.
class Script {
 public:
  [[nodiscard]] static anima::Result<Script> read(const std::filesystem::path& file);

  /// Presses and lets go of what is due by `now`.
  void play(anima::Time now, Controls& controls);
  [[nodiscard]] bool done() const { return changes_.empty(); }

 private:
  struct Change {
    anima::Time time;
    Button button;
    bool down;
  };

  std::deque<Change> changes_;
};

}  // namespace lamplight
