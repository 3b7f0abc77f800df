#pragma once

// The title, the pause and the two endings: a heading and a column of buttons, over the hill.

#include <cstdint>
#include <functional>
#include <vector>

#include "game.hpp"

namespace lamplight {

class Menu {
 public:
  enum class Kind : std::uint8_t { title, pause, won, lost };
  struct Params {
    Game* game;
    Kind kind;
  };
  static constexpr bool transparent_draw = true;

  explicit Menu(Params params);
  Menu(const Menu&) = delete;
  Menu& operator=(const Menu&) = delete;
  ~Menu();

  void update(StateStack& screens, Time step);
  void draw() const;

  /// The hill lives on behind every menu but the pause.
  bool transparent_update;

 private:
  struct Row {
    Animator button;
    Placement placement;
    std::function<void()> choose;
    /// If there is one, choosing flips it, and the toggle shows it.
    bool* setting = nullptr;
    Animator toggle{};
  };

  void add(std::string_view label, std::function<void()> choose, bool* setting = nullptr);
  void hush(bool paused);

  Game& game_;
  Kind kind_;
  std::vector<Row> rows_;
  std::size_t focus_ = 0;
  Outline veil_ = Outline::rectangle({{}, view});
  float shown_ = 0;
  Tweener tweens_;
};

}  // namespace lamplight
