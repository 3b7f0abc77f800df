#include "game.hpp"

#include <cstdio>

#include "menu.hpp"
#include "play.hpp"

namespace lamplight {

Game::Game(const Library& assets) : library(assets) {
  for (const char* bus : buses) mixer.add_bus(bus);
  mixer.duck("weather", "story", {.gain = 0.2f});
  screens.push<Play>({this});
  screens.push<Menu>({this, Menu::Kind::title});
}

void Game::update(Time step) {
  now += step;
  screens.update(step);
  controls.end_step();
}

void Game::note(std::string_view event) const {
  if (noting)
    std::printf("%.2f %.*s\n", now.seconds(), static_cast<int>(event.size()), event.data());
}

}  // namespace lamplight
