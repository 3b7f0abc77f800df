#include "title.hpp"

#include "play.hpp"

namespace updraft {

Title::Title(Params params)
    : game_(*params.game),
      menu_(game_, 330,
            {{"Play", [this] { game_.screens.reset<Play>({&game_}); }},
             Menu::collection(game_),
             Menu::reduce_motion(game_),
             {"Quit", [this] { game_.screens.clear(); }}}) {
  const auto invite = [this](std::string_view name, Vec2 at, float radius) {
    guests_.push_back({Player{game_.library.figure(name)}, at, radius});
  };
  invite("moth", {480, 98}, 68);
  invite("paper_lantern", {170, 190}, 78);
  invite("jellyfish", {800, 230}, 80);
  invite("moonrise", {235, 370}, 48);
  invite("speedwell", {735, 400}, 32);
  invite("hare", {120, 496}, 40);
  invite("seedhead", {868, 486}, 50);
  tweens_.play(
      parallel(to(&shown_, 1.f, 900ms, ease::out_cubic), stagger(guests_, 120ms, [](Guest& guest) {
                 return to(&guest.shown, 1.f, 900ms, ease::out_cubic);
               })));
}

void Title::update(Time step) {
  if (!game_.calm()) game_.sky.update(step);
  tweens_.update(step);
  for (Guest& guest : guests_) {
    guest.player.set_reduce_motion(game_.calm());
    guest.player.update(step);
  }
  menu_.update(step);
}

void Title::draw() {
  for (const Guest& guest : guests_) {
    const Vec2 at = guest.at + Vec2{0, game_.slide(30) * (1 - guest.shown)};
    game_.list.add(guest.player, fitted(guest.player.figure(), at, guest.radius, guest.shown));
  }
  const Vec2 at{view.x / 2, 232 + game_.slide(14) * (1 - shown_)};
  game_.write("Updraft", {.at = at, .size = 68, .color = faded(paper, shown_)});
  game_.write("A hundred small things rise at dusk.",
              {.at = at + Vec2{0, 42}, .size = 17, .color = faded(mist, shown_)});
  menu_.draw();
  if (game_.progress.found_count() > 0) {
    game_.write(game_.progress.tally() + " found",
                {.at = {view.x / 2, 568}, .size = 15, .color = faded(mist, shown_)});
  }
}

}  // namespace updraft
