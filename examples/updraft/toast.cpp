#include "toast.hpp"

#include <algorithm>

namespace updraft {

void Toast::update(Time step) {
  if (tweens_.count() == 0 && !game_.news.empty()) {
    player_ = Player{game_.news.front()};
    game_.news.pop_front();
    tweens_.play(sequence(delay(300ms), to(&shown_, 1.f, 450ms, ease::out_back), delay(2600ms),
                          to(&shown_, 0.f, 300ms, ease::in_quad)));
  }
  tweens_.set_reduce_motion(game_.calm());
  // It hurries when others are waiting.
  tweens_.update(step * (1 + 0.5 * static_cast<double>(game_.news.size())));
  player_.set_reduce_motion(game_.calm());
  player_.update(step);
}

void Toast::draw() {
  if (shown_ <= 0) return;
  const Figure figure = player_.figure();
  const Vec2 at{view.x / 2, 54 - game_.slide(60) * (1 - shown_)};
  const float opacity = std::min(shown_, 1.f);
  game_.list.add({.outline = &card_, .matrix = placed(at), .fill = faded(slate, 0.94f * opacity)});
  game_.list.add(player_, fitted(figure, at + Vec2{-203, 0}, 26, opacity));
  game_.write(figure.title(),
              {.at = at + Vec2{-165, -4}, .color = faded(gold, opacity), .anchor = 0});
  game_.write(figure.line(),
              {.at = at + Vec2{-165, 17}, .size = 14, .color = faded(paper, opacity), .anchor = 0});
}

}  // namespace updraft
