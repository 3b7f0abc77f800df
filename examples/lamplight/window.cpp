#include "window.hpp"

#include <SDL.h>

#include <memory>

namespace lamplight {

Result<void> Window::open() {
  constexpr int width = view.x;
  constexpr int height = view.y;
  if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0) return Error(SDL_GetError());
  window_ = SDL_CreateWindow("Lamplight", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width,
                             height, SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
  if (window_ != nullptr) renderer_ = SDL_CreateRenderer(window_, -1, SDL_RENDERER_PRESENTVSYNC);
  if (renderer_ == nullptr) return Error(SDL_GetError());
  SDL_RenderSetLogicalSize(renderer_, width, height);
  return {};
}

Window::~Window() {
  if (renderer_ != nullptr) SDL_DestroyRenderer(renderer_);
  if (window_ != nullptr) SDL_DestroyWindow(window_);
  SDL_QuitSubSystem(SDL_INIT_VIDEO);
}

bool Window::take_events(Controls& controls) {
  for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
    if (event.type == SDL_QUIT) return false;
    if (event.type == SDL_KEYDOWN || event.type == SDL_KEYUP) {
      controls.set(event.key.keysym.scancode, event.type == SDL_KEYDOWN);
    }
  }
  return true;
}

void Window::draw(const DrawList& list) {
  SDL_RenderClear(renderer_);
  canvas_.draw(renderer_, list);
}

Result<void> Window::save(const std::filesystem::path& file) {
  int width = 0;
  int height = 0;
  SDL_GetRendererOutputSize(renderer_, &width, &height);
  const std::unique_ptr<SDL_Surface, decltype(&SDL_FreeSurface)> picture{
      SDL_CreateRGBSurfaceWithFormat(0, width, height, 24, SDL_PIXELFORMAT_BGR24), SDL_FreeSurface};
  if (!picture ||
      SDL_RenderReadPixels(renderer_, nullptr, SDL_PIXELFORMAT_BGR24, picture->pixels,
                           picture->pitch) != 0 ||
      SDL_SaveBMP(picture.get(), file.string().c_str()) != 0) {
    return Error(SDL_GetError());
  }
  return {};
}

void Window::present() { SDL_RenderPresent(renderer_); }

}  // namespace lamplight
