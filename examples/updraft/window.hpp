#pragma once

#include <anima/sdl.hpp>

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>

#include "game.hpp"

namespace updraft {

/// The game, joined to SDL's window, audio, controller and events.
class Window {
 public:
  Window() = default;
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;
  ~Window();

  /// The seed picks which figures come, and where.
  Result<void> open(const std::filesystem::path& save_file, std::uint32_t seed);

  /// Takes the events that are waiting, and moves the game on. False once the player has quit.
  bool update(Time elapsed);
  /// Leaves the picture for `SDL_RenderPresent`.
  void draw();

  [[nodiscard]] SDL_Renderer* renderer() const { return renderer_; }

 private:
  void find_controller();

  SDL_Window* window_ = nullptr;
  SDL_Renderer* renderer_ = nullptr;
  SDL_GameController* controller_ = nullptr;
  FixedStep clock_;
  sdl::Canvas canvas_;
  std::unique_ptr<Game> game_;
  std::optional<sdl::Speaker> speaker_;
};

}  // namespace updraft
