#pragma once

#include <vector>

#include "menu.hpp"

namespace updraft {

class Title {
 public:
  using Params = ScreenParams;

  explicit Title(Params params);
  void update(Time step);
  void draw();

 private:
  struct Guest {
    Player player;
    Vec2 at;
    float radius = 0;
    float shown = 0;
  };

  Game& game_;
  Menu menu_;
  std::vector<Guest> guests_;
  float shown_ = 0;
  Tweener tweens_;
};

}  // namespace updraft
