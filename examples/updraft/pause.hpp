#pragma once

#include <cstdint>

#include "menu.hpp"

namespace updraft {

/// The game shows through it, and stands still.
class Pause {
 public:
  using Params = ScreenParams;
  enum class Result : std::uint8_t { resume, leave };
  static constexpr bool transparent_draw = true;

  explicit Pause(Params params)
      : game_(*params.game),
        menu_(game_, 262,
              {{"Resume", [this] { game_.screens.pop(Result::resume); }},
               Menu::collection(game_),
               Menu::reduce_motion(game_),
               {"Back to the title", [this] { game_.screens.pop(Result::leave); }}}) {
    tweens_.play(to(&shown_, 1.f, 250ms, ease::out_quad));
  }

  void update(StateStack& screens, Time step) {
    tweens_.update(step);
    menu_.update(step);
    if (game_.input.action() == Action::back) screens.pop(Result::resume);
  }

  void draw() {
    game_.veil(0.5f * shown_);
    game_.list.add({.outline = &card_, .fill = faded(night, shown_)});
    game_.write("Paused", {.at = {view.x / 2, 210}, .size = 36, .color = faded(paper, shown_)});
    menu_.draw();
  }

 private:
  Game& game_;
  Menu menu_;
  Outline card_ = Outline::rectangle({{306, 148}, {654, 446}}, 28);
  float shown_ = 0;
  Tweener tweens_;
};

}  // namespace updraft
