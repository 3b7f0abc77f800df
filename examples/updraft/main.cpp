// Updraft: a hundred small things rise at dusk. Touch one to let it go.

#include <SDL.h>

#include <chrono>
#include <cstdio>
#include <filesystem>
#include <random>
#include <thread>

#include "window.hpp"

namespace {

std::filesystem::path usual_save_file() {
  char* const folder = SDL_GetPrefPath("anima", "updraft");
  const std::filesystem::path path = folder != nullptr ? folder : ".";
  SDL_free(folder);
  return path / "updraft.save";
}

}  // namespace

int main(int argc, char** argv) {
  if (argc > 2 || (argc == 2 && argv[1][0] == '-')) {
    std::fputs("usage: updraft [SAVE_FILE]\n", stderr);
    return 2;
  }
  updraft::Window window;
  const anima::Result<void> opened =
      window.open(argc == 2 ? argv[1] : usual_save_file(), std::random_device()());
  if (!opened) {
    std::fprintf(stderr, "updraft: %s\n", opened.error().message().c_str());
    return 1;
  }
  using Clock = std::chrono::steady_clock;
  for (auto then = Clock::now(), now = then; window.update(now - then); now = Clock::now()) {
    then = now;
    window.draw();
    SDL_RenderPresent(window.renderer());
    // Where nothing waits for the display, this keeps the game from taking a whole core.
    std::this_thread::sleep_until(now + std::chrono::milliseconds(8));
  }
}
