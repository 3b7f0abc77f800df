#include "window.hpp"

#include <SDL.h>

#include <span>
#include <utility>

#include "figures.h"

namespace updraft {
namespace {

constexpr Uint32 subsystems = SDL_INIT_VIDEO | SDL_INIT_GAMECONTROLLER;

}  // namespace

Result<void> Window::open(const std::filesystem::path& save_file, std::uint32_t seed) {
  Result<Library> library = Library::from_pack(figures_pack);
  if (!library) return library.error();
  Result<Lettering> lettering = Lettering::load(UPDRAFT_FONT);
  if (!lettering) return lettering.error();

  constexpr int width = view.x;
  constexpr int height = view.y;
  if (SDL_InitSubSystem(subsystems) != 0) return Error(SDL_GetError());
  window_ = SDL_CreateWindow("Updraft", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width,
                             height, SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
  if (window_ != nullptr) renderer_ = SDL_CreateRenderer(window_, -1, SDL_RENDERER_PRESENTVSYNC);
  if (renderer_ == nullptr) return Error(SDL_GetError());
  SDL_RenderSetLogicalSize(renderer_, width, height);
  SDL_ShowCursor(SDL_DISABLE);

  game_ = std::make_unique<Game>(std::move(*library), std::move(*lettering), save_file, seed);
  if (const Result<void> sound = speaker_.emplace(game_->mixer).status(); !sound) {
    SDL_Log("Playing without sound: %s", sound.error().message().c_str());
  }
  find_controller();
  return {};
}

Window::~Window() {
  if (controller_ != nullptr) SDL_GameControllerClose(controller_);
  if (renderer_ != nullptr) SDL_DestroyRenderer(renderer_);
  if (window_ != nullptr) SDL_DestroyWindow(window_);
  SDL_QuitSubSystem(subsystems);
}

void Window::find_controller() {
  if (controller_ != nullptr) SDL_GameControllerClose(controller_);
  controller_ = nullptr;
  for (int i = 0; i < SDL_NumJoysticks() && controller_ == nullptr; ++i) {
    controller_ = SDL_GameControllerOpen(i);
  }
}

bool Window::update(Time elapsed) {
  for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
    if (event.type == SDL_QUIT) return false;
    if (event.type == SDL_CONTROLLERDEVICEADDED || event.type == SDL_CONTROLLERDEVICEREMOVED) {
      find_controller();
    }
    game_->input.handle(event);
  }
  for (int due = clock_.advance(elapsed); due > 0; --due) {
    game_->update(clock_.step());
    game_->rumble.update(controller_, clock_.step());
  }
  return !game_->screens.empty();
}

void Window::draw() {
  game_->draw();
  SDL_RenderClear(renderer_);
  canvas_.draw(renderer_, game_->list);
}

}  // namespace updraft
