// Lamplight: a fox climbs a hill to light the beacon. It follows its assets as they are saved.

#include <anima/asset.hpp>

#include <SDL.h>

#include <array>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <thread>

#include "window.hpp"

namespace lamplight {
namespace {

constexpr const char* usage =
    "usage: lamplight [ASSETS [SCRIPT [FOLDER STEPS]]]\n"
    "A script plays by itself, at full speed, and prints what happens. With a folder, every\n"
    "STEPS-th step is saved there as a picture.\n";

void draw(Game& game, Window& window) {
  game.list.clear();
  game.screens.draw();
  window.draw(game.list);
}

Result<void> play(Game& game, LiveLibrary& assets) {
  Window window;
  if (Result<void> opened = window.open(); !opened) return opened;
  const sdl::Speaker speaker{game.mixer};
  FixedStep clock;
  using Clock = std::chrono::steady_clock;
  for (auto then = Clock::now(); !game.screens.empty() && window.take_events(game.controls);) {
    const Reload reload = assets.poll();
    if (reload == Reload::reloaded) std::fputs("reloaded\n", stderr);
    if (reload == Reload::failed) std::fprintf(stderr, "%s\n", assets.message().c_str());
    const auto now = Clock::now();
    for (int due = clock.advance(now - std::exchange(then, now)); due > 0; --due)
      game.update(clock.step());
    draw(game, window);
    window.present();
    // Where nothing waits for the display, this keeps the game from taking a whole core.
    std::this_thread::sleep_until(now + 8ms);
  }
  return {};
}

/// With no folder for pictures it opens no window, and it never opens a speaker.
Result<void> replay(Game& game, const char* file, const char* folder, int steps_a_picture) {
  Result<Script> script = Script::read(file);
  if (!script) return script.error();
  Window window;
  if (Result<void> opened = folder != nullptr ? window.open() : Result<void>{}; !opened)
    return opened;
  game.noting = true;
  std::array<float, 2 * 48'000 / 60> samples{};
  float loudest = 0;
  for (int step = 0; !script->done() && !game.screens.empty(); ++step) {
    script->play(game.now, game.controls);
    game.update(frames(1));
    game.mixer.render(samples);
    for (const float sample : samples) loudest = std::max(loudest, std::abs(sample));
    if (step % 30 == 29) game.note("loudest " + std::to_string(std::exchange(loudest, 0)));
    if (folder == nullptr || step % steps_a_picture != 0) continue;
    draw(game, window);
    const std::string name = std::to_string(step / steps_a_picture) + ".bmp";
    if (Result<void> saved = window.save(std::filesystem::path(folder) / name); !saved)
      return saved;
  }
  return {};
}

Result<void> run(int count, char** words) {
  Result<LiveLibrary> assets = LiveLibrary::open(count > 1 ? words[1] : LAMPLIGHT_ASSETS);
  if (!assets) return assets.error();
  Game game{assets->library()};
  if (count <= 2) return play(game, *assets);
  if (count == 3) return replay(game, words[2], nullptr, 0);
  return replay(game, words[2], words[3], std::max(SDL_atoi(words[4]), 1));
}

}  // namespace
}  // namespace lamplight

int main(int argc, char** argv) {
  if (argc == 4 || argc > 5 || (argc > 1 && argv[1][0] == '-')) {
    std::fputs(lamplight::usage, stderr);
    return 2;
  }
  const anima::Result<void> result = lamplight::run(argc, argv);
  if (!result) std::fprintf(stderr, "lamplight: %s\n", result.error().message().c_str());
  return result ? 0 : 1;
}
