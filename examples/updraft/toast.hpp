#pragma once

#include "game.hpp"

namespace updraft {

/// Announces each new find in turn. It lies over the game, and stops and hides nothing.
class Toast {
 public:
  using Params = ScreenParams;
  static constexpr bool transparent_update = true;
  static constexpr bool transparent_draw = true;

  explicit Toast(Params params) : game_(*params.game) { game_.news.clear(); }
  void update(Time step);
  void draw();

 private:
  void announce(Figure figure);

  Game& game_;
  Player player_;
  Outline card_;
  float shown_ = 0;
  Tweener tweens_;
};

}  // namespace updraft
