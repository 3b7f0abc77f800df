#pragma once

// The health bar, the score and what the fox says. All three are built-in figures.

#include "game.hpp"

namespace lamplight {

class Hud {
 public:
  explicit Hud(Game& game);

  /// `health` and `lost` are shares of the whole.
  void hurt(float health, float lost);
  void gain(int points);
  /// An empty line closes the bubble.
  void say(std::string_view line);

  void update(Time step);
  /// The bubble's tail is at `speaker`, in pixels.
  void draw(Vec2 speaker) const;

 private:
  Game& game_;
  Animator bar_;
  Animator score_;
  Animator bubble_;
  Tween<float> points_;
  int total_ = 0;
};

}  // namespace lamplight
