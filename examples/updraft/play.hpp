#pragma once

#include <vector>

#include "caption.hpp"
#include "corner_button.hpp"
#include "game.hpp"

namespace updraft {

/// Figures drift up, and a touch releases one. With Reduce Motion they come and go where they are.
class Play {
 public:
  using Params = ScreenParams;

  explicit Play(Params params) : game_(*params.game) {}
  void init(StateStack& screens);
  void update(StateStack& screens, Time step);
  void draw();

 private:
  struct Drifter {
    Player player;
    Vec2 at;
    /// Pixels a second, upward.
    float speed = 0;
    float age = 0;
    /// It swells under the cursor.
    float radius = 0;
    bool released = false;
  };

  [[nodiscard]] float between(float low, float high);
  [[nodiscard]] Figure pick_figure();
  /// Adds a drifter between those heights, well clear of the others.
  void launch(float top, float bottom);
  [[nodiscard]] Drifter* under_cursor();
  void release(Drifter& drifter);
  void drift(Time step);

  Game& game_;
  std::vector<Drifter> drifters_;
  FixedStep launches_{{.step = 1400ms}};
  Caption caption_{game_};
  CornerButton pause_{"Pause"};
  /// Marks a figure that is not in the collection.
  Outline sparkle_ = *Outline::path("M0-7Q1-1 7 0 1 1 0 7-1 1-7 0-1-1 0-7z");
  Color tally_ink_ = mist;
  Tweener tweens_;
};

}  // namespace updraft
