#pragma once

#include <array>
#include <vector>

#include "corner_button.hpp"
#include "game.hpp"

namespace updraft {

/// The collection: a row for each family, and a close look at one figure.
class Album {
 public:
  using Params = ScreenParams;

  explicit Album(Params params);
  void update(StateStack& screens, Time step);
  void draw();

 private:
  static constexpr int columns = 10;

  [[nodiscard]] static Vec2 centre_of(int cell);
  /// -1 if there is none.
  [[nodiscard]] static int cell_at(Vec2 point);
  void select(int cell);
  /// One that has not been found shows only its shape.
  void add_figure(const Player& player, Vec2 at, float radius, float opacity);
  void draw_close_up();

  Game& game_;
  std::vector<Player> players_;
  int selected_ = -1;
  Player close_up_;
  DrawList shape_;
  CornerButton back_{"Back"};
  Outline frame_ = Outline::rectangle({{-24, -24}, {24, 24}}, 12);
  std::array<float, Progress::figure_count / columns> rows_shown_{};
  float close_up_shown_ = 0;
  Playback close_up_fade_;
  Tweener tweens_;
};

}  // namespace updraft
