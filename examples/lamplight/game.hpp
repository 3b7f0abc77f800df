#pragma once

// What every screen of the game shares.

#include <anima/anima.hpp>

#include <array>
#include <string_view>

#include "controls.hpp"

namespace lamplight {

using namespace anima;
using namespace std::chrono_literals;

/// The window's size, which is scaled to fit.
inline constexpr Vec2 view{960, 540};

/// The menus' own sounds are on the mixer's main bus, which is never paused.
inline constexpr std::array buses{"world", "weather", "story"};

struct Game {
  explicit Game(const Library& assets);

  void update(Time step);
  /// Says what has happened, if a script is playing.
  void note(std::string_view event) const;

  const Library& library;
  Controls controls;
  Mixer mixer;
  DrawList list;
  Time now;
  bool reduce_motion = false;
  bool sound = true;
  bool noting = false;
  /// Last, so that screens leave while the rest is still there.
  StateStack screens;
};

/// What each screen is pushed with.
struct ScreenParams {
  Game* game;
};

}  // namespace lamplight
