#pragma once

// SDL's window, which takes keys in and draws a list as triangles.

#include <anima/sdl.hpp>

#include <filesystem>

#include "game.hpp"

namespace lamplight {

class Window {
 public:
  Window() = default;
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;
  ~Window();

  Result<void> open();
  /// False once the window is closed.
  bool take_events(Controls& controls);
  void draw(const DrawList& list);
  /// Saves what `draw` has drawn, as a BMP.
  Result<void> save(const std::filesystem::path& file);
  void present();

 private:
  SDL_Window* window_ = nullptr;
  SDL_Renderer* renderer_ = nullptr;
  sdl::Canvas canvas_{{.drawing = sdl::Drawing::triangles}};
};

}  // namespace lamplight
