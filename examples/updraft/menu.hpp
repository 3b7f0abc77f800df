#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "game.hpp"

namespace updraft {

/// A column of choices in the middle of the view, which come in one after another.
class Menu {
 public:
  struct Entry {
    std::string_view label;
    std::function<void()> choose;
    /// If set, the entry has a switch that shows it.
    std::function<bool()> is_on{};
  };

  Menu(Game& game, float top, const std::vector<Entry>& entries);

  /// The two that both menus have.
  [[nodiscard]] static Entry collection(Game& game);
  [[nodiscard]] static Entry reduce_motion(Game& game);

  void update(Time step);
  void draw() const;

 private:
  struct Row {
    Entry entry;
    Vec2 at;
    float shown = 0;
    /// The switch, from 0 for off to 1 for on.
    float thrown = 0;
  };

  void select(int index);
  [[nodiscard]] int row_at(Vec2 point) const;
  void draw_switch(const Row& row, Vec2 at) const;

  Game& game_;
  std::vector<Row> rows_;
  int selected_ = 0;
  Spring<Vec2> highlight_;
  Outline pill_ = Outline::rectangle({{-150, -21}, {150, 21}}, 21);
  Outline slot_ = Outline::rectangle({{-17, -10}, {17, 10}}, 10);
  Outline knob_ = Outline::circle(7);
  Tweener tweens_;
};

}  // namespace updraft
