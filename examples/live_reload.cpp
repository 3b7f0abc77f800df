// Shows a figure while you edit its file: `example_live_reload PATH FIGURE`. It carries on through
// each save, and a broken save is reported and changes nothing.

#include <anima/asset.hpp>
#include <anima/sdl.hpp>

#include <SDL.h>

#include <cstdio>

using namespace anima;

static int fail(const std::string& reason) {
  std::fprintf(stderr, "%s\n", reason.c_str());
  return 1;
}

int main(int argc, char** argv) {
  if (argc != 3) return fail("usage: example_live_reload PATH FIGURE");
  Result<LiveLibrary> live = LiveLibrary::open(argv[1]);
  if (!live) return fail(live.error().message());
  Player player{live->library().figure(argv[2])};
  if (!player.figure()) return fail(std::string("no figure is named ") + argv[2]);

  SDL_Window* window = nullptr;
  SDL_Renderer* renderer = nullptr;
  if (SDL_CreateWindowAndRenderer(360, 360, 0, &window, &renderer) != 0) {
    return fail(SDL_GetError());
  }
  SDL_SetRenderDrawColor(renderer, 20, 18, 40, 255);
  DrawList list;
  sdl::Canvas canvas;

  Uint32 then = SDL_GetTicks();
  for (bool open = true; open; SDL_Delay(10)) {
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) open = open && event.type != SDL_QUIT;

    const Reload reload = live->poll();
    if (reload == Reload::reloaded) std::fputs("reloaded\n", stderr);
    if (reload == Reload::failed) std::fprintf(stderr, "%s\n", live->message().c_str());

    const Uint32 now = SDL_GetTicks();
    player.update(std::chrono::milliseconds(now - then));
    then = now;
    list.clear();
    list.add(player, {.at = {180, 180}, .scale = 140 / player.figure().reach()});
    SDL_RenderClear(renderer);
    canvas.draw(renderer, list);
    SDL_RenderPresent(renderer);
  }
  SDL_Quit();
}
