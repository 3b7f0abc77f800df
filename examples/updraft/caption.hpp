#pragma once

#include <string_view>

#include "game.hpp"

namespace updraft {

/// A line at the foot of the view, on a plate that figures pass behind.
class Caption {
 public:
  explicit Caption(Game& game) : game_(game) {}

  /// Fades it in for a few seconds. The text must outlive the caption.
  void say(std::string_view text) {
    text_ = text;
    const Vec2 half{game_.lettering.width(text, size) / 2 + 20, 17};
    plate_ = Outline::rectangle({-half, half}, half.y);
    fade_.cancel();
    fade_ = tweens_.play(
        sequence(delay(600ms), from_to(&shown_, 0.f, 1.f, 800ms), delay(6s), to(&shown_, 0.f, 1s)));
  }

  /// Fades it out early.
  void hush() {
    fade_.cancel();
    fade_ = tweens_.play(to(&shown_, 0.f, 500ms));
  }

  void update(Time step) { tweens_.update(step); }

  void draw() const {
    if (shown_ <= 0) return;
    game_.list.add({.outline = &plate_, .matrix = placed(at), .fill = faded(night, shown_)});
    game_.write(text_, {.at = at + Vec2{0, 5}, .size = size, .color = faded(paper, shown_)});
  }

 private:
  static constexpr Vec2 at{view.x / 2, 556};
  static constexpr float size = 16;

  Game& game_;
  std::string_view text_;
  Outline plate_;
  float shown_ = 0;
  Playback fade_;
  Tweener tweens_;
};

}  // namespace updraft
