#pragma once

#include <SDL_events.h>

#include <array>
#include <cstdint>
#include <deque>

#include "look.hpp"

namespace updraft {

enum class Action : std::uint8_t { left, right, up, down, click, confirm, back, none };

/// The mouse, the keyboard and a controller as one, a step at a time.
class Input {
 public:
  void handle(const SDL_Event& event);

  /// Begins a step. Each takes one press, so that quick presses reach the screens they lead to.
  void next();

  [[nodiscard]] Action action() const { return action_; }
  /// Whether the mouse moved or clicked in this step, and where it is.
  [[nodiscard]] bool pointing() const { return pointing_; }
  [[nodiscard]] Vec2 pointer() const { return pointer_; }
  /// The way that the arrows are held, from -1 to 1 on each axis.
  [[nodiscard]] Vec2 steering() const;

 private:
  struct Press {
    Action action;
    Vec2 at;
  };

  void set(Action action, bool down);

  std::deque<Press> presses_;
  std::array<bool, 4> held_{};
  Action action_ = Action::none;
  Vec2 mouse_;
  Vec2 pointer_;
  bool pointing_ = false;
};

}  // namespace updraft
