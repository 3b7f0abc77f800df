#include "sky.hpp"

#include <cmath>
#include <cstddef>
#include <random>

namespace updraft {

Sky::Sky()
    : hills_{
          *Outline::path("M-9 500C90 455 170 462 270 500S440 528 560 492 800 440 969 505V609H-9z"),
          *Outline::path("M-9 548C120 505 240 520 380 548S640 545 740 524 900 516 969 540V609H-9z"),
          *Outline::path("M-9 566C110 590 300 596 470 574S780 552 969 588V609H-9z")} {
  std::mt19937 random(7);
  std::uniform_real_distribution<float> share;
  for (Star& star : stars_) {
    star = {.at = {view.x * share(random), 430 * share(random)},
            .size = 0.7f + share(random) * share(random),
            .phase = tau * share(random)};
  }
}

void Sky::draw(DrawList& list) const {
  list.add({.outline = &whole_,
            .fill = {Gradient::linear,
                     {Color::hex(0x6b4068), Color::hex(0x2c2450), Color::hex(0x171636), night}}});
  for (const Star& star : stars_) {
    const auto twinkle = static_cast<float>(std::sin(time_.seconds() * 0.9 + star.phase));
    list.add({.outline = &dot_,
              .matrix = placed(star.at, star.size),
              .fill = paper,
              .opacity = (0.55f + 0.25f * twinkle) * (1 - star.at.y / 520)});
  }
  const Color afterglow = Color::hex(0xff9e78);
  list.add({.outline = &dot_,
            .matrix = Affine::translate({430, 540}) * Affine::scale(560, 170),
            .fill = {Gradient::radial,
                     {faded(afterglow, 0.5f), faded(afterglow, 0.14f), faded(afterglow, 0)}}});
  constexpr std::array shades{Color::hex(0x35284f), Color::hex(0x221c3e), Color::hex(0x14122b)};
  for (std::size_t i = 0; i < hills_.size(); ++i) {
    list.add({.outline = &hills_[i], .fill = shades[i]});
  }
}

}  // namespace updraft
