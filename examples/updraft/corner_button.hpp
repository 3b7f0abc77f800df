#pragma once

#include <string_view>

#include "game.hpp"

namespace updraft {

/// The way out of a screen, at the top right: Escape for those who play with the mouse alone.
class CornerButton {
 public:
  explicit CornerButton(std::string_view label) : label_(label) {}

  [[nodiscard]] bool pressed(const Game& game) const {
    const Action action = game.input.action();
    return action == Action::back || (action == Action::click && under_cursor(game));
  }

  void draw(Game& game) const {
    game.list.add({.outline = &pill_, .matrix = placed(at), .fill = faded(mist, 0.14f)});
    game.write(label_,
               {.at = at + Vec2{0, 5}, .size = 15, .color = under_cursor(game) ? gold : paper});
  }

 private:
  static constexpr Vec2 at{view.x - 66, 38};

  [[nodiscard]] bool under_cursor(const Game& game) const {
    return pill_.contains(game.cursor.aim() - at);
  }

  std::string_view label_;
  Outline pill_ = Outline::rectangle({{-42, -17}, {42, 17}}, 17);
};

}  // namespace updraft
