// A figure in a window, with its voice and its rumble. Any key or click releases it.

#include <anima/asset.hpp>
#include <anima/sdl.hpp>

#include <SDL.h>

using namespace anima;

int main(int, char**) {
  SDL_Window* window = nullptr;
  SDL_Renderer* renderer = nullptr;
  if (SDL_Init(SDL_INIT_VIDEO | SDL_INIT_GAMECONTROLLER) != 0 ||
      SDL_CreateWindowAndRenderer(480, 360, 0, &window, &renderer) != 0) {
    SDL_Log("%s", SDL_GetError());
    return 1;
  }
  SDL_GameController* const controller = SDL_GameControllerOpen(0);
  SDL_SetRenderDrawColor(renderer, 20, 18, 40, 255);

  const Library library = builtin_library();
  Player moth{library.figure("moth")};
  DrawList list;
  Mixer mixer;
  const sdl::Speaker speaker{mixer};
  sdl::Canvas canvas;
  sdl::Rumble rumble;

  Uint32 then = SDL_GetTicks();
  for (bool open = true; open; SDL_Delay(10)) {
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
      if (event.type == SDL_QUIT) open = false;
      if (event.type == SDL_KEYDOWN || event.type == SDL_MOUSEBUTTONDOWN) {
        moth.play(library.clip("release"));
      }
    }
    const Uint32 now = SDL_GetTicks();
    const Time step = std::chrono::milliseconds(now - then);
    then = now;
    SDL_RenderClear(renderer);

    const Cues cues = moth.update(step);
    mixer.play(cues);
    rumble.play(cues);
    rumble.update(controller, step);
    list.clear();
    list.add(moth, {.at = {240, 180}, .scale = 80});
    canvas.draw(renderer, list);

    SDL_RenderPresent(renderer);
  }
  SDL_Quit();
}
