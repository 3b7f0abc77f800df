#include "game.hpp"

#include <utility>

#include "title.hpp"

namespace updraft {

Game::Game(Library assets, Lettering font, std::filesystem::path save_file, std::uint32_t seed)
    : library(std::move(assets)),
      lettering(std::move(font)),
      progress(std::move(save_file)),
      random(seed) {
  screens.push<Title>({this});
}

void Game::update(Time step) {
  input.next();
  if (input.pointing()) cursor.aim_at(input.pointer());
  if (input.action() == Action::click || input.action() == Action::confirm) cursor.press();
  screens.update(step);
  cursor.update(step, calm());
}

void Game::draw() {
  list.clear();
  sky.draw(list);
  screens.draw();
  if (!progress.saved()) {
    write("The save file cannot be used, so nothing is being saved.",
          {.at = {view.x / 2, view.y - 8}, .size = 13, .color = gold});
  }
  cursor.draw(list);
}

void Game::perform(Player& player, Time step, float x) {
  player.set_reduce_motion(calm());
  const Cues cues = player.update(step);
  mixer.play(cues, {.gain = 0.7f, .pan = 1.4f * (x / view.x - 0.5f)});
  for (const Cue& cue : cues) rumble.play(cue);
}

void Game::tick(float pitch) { mixer.play(library.voice("wood"), {.pitch = pitch, .gain = 0.2f}); }

void Game::veil(float opacity) {
  list.add({.outline = &whole_view, .fill = night, .opacity = opacity});
}

}  // namespace updraft
