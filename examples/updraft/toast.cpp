#include "toast.hpp"

#include <algorithm>

namespace updraft {
namespace {

constexpr float title_size = 18;
constexpr float line_size = 14;
/// From the card's left edge to the words.
constexpr float indent = 74;

}  // namespace

void Toast::announce(Figure figure) {
  player_ = Player{figure};
  const float words = std::max(game_.lettering.width(figure.title(), title_size),
                               game_.lettering.width(figure.line(), line_size));
  const Vec2 half{(indent + words + 30) / 2, 33};
  card_ = Outline::rectangle({-half, half}, half.y);
  tweens_.play(sequence(delay(300ms), to(&shown_, 1.f, 450ms, ease::out_back), delay(2600ms),
                        to(&shown_, 0.f, 300ms, ease::in_quad)));
}

void Toast::update(Time step) {
  if (tweens_.count() == 0 && !game_.news.empty()) {
    announce(game_.news.front());
    game_.news.pop_front();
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
  game_.list.add({.outline = &card_, .matrix = placed(at), .fill = faded(slate, opacity)});
  const Vec2 left = at + Vec2{card_.bounds().min.x, 0};
  game_.list.add(player_, fitted(figure, left + Vec2{37, 0}, 25, opacity));
  game_.write(figure.title(), {.at = left + Vec2{indent, -4},
                               .size = title_size,
                               .color = faded(gold, opacity),
                               .anchor = 0});
  game_.write(figure.line(), {.at = left + Vec2{indent, 17},
                              .size = line_size,
                              .color = faded(paper, opacity),
                              .anchor = 0});
}

}  // namespace updraft
