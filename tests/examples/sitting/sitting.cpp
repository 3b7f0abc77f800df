#include "sitting.hpp"

#include <SDL.h>

#include <stdexcept>

namespace updraft {
namespace {

void send_key(Uint32 type, SDL_Keycode key) {
  SDL_Event event{};
  event.key.type = type;
  event.key.keysym.sym = key;
  SDL_PushEvent(&event);
}

}  // namespace

Sitting::Sitting(const std::filesystem::path& save_file, std::uint32_t seed) {
  SDL_setenv("SDL_VIDEODRIVER", "dummy", 1);
  SDL_setenv("SDL_AUDIODRIVER", "dummy", 0);
  const Result<void> opened = window_.open(save_file, seed);
  if (!opened) throw std::runtime_error(opened.error().message());
}

void Sitting::press(std::initializer_list<SDL_Keycode> keys) {
  for (const SDL_Keycode key : keys) hold(key, frames(1));
}

void Sitting::press(SDL_GameControllerButton button) {
  for (const Uint32 type : {SDL_CONTROLLERBUTTONDOWN, SDL_CONTROLLERBUTTONUP}) {
    SDL_Event event{};
    event.cbutton.type = type;
    event.cbutton.button = static_cast<Uint8>(button);
    SDL_PushEvent(&event);
  }
  wait(frames(1));
}

void Sitting::hold(SDL_Keycode key, Time duration) {
  send_key(SDL_KEYDOWN, key);
  wait(duration);
  send_key(SDL_KEYUP, key);
}

void Sitting::point_at(Vec2 point) {
  SDL_Event event{};
  event.motion.type = SDL_MOUSEMOTION;
  event.motion.x = static_cast<int>(point.x);
  event.motion.y = static_cast<int>(point.y);
  SDL_PushEvent(&event);
  wait(frames(1));
}

void Sitting::click(Vec2 point) {
  SDL_Event event{};
  event.button.type = SDL_MOUSEBUTTONDOWN;
  event.button.button = SDL_BUTTON_LEFT;
  event.button.x = static_cast<int>(point.x);
  event.button.y = static_cast<int>(point.y);
  SDL_PushEvent(&event);
  wait(frames(1));
}

void Sitting::wait(Time duration) {
  for (Time passed; running_ && passed < duration; passed += frames(1)) {
    running_ = window_.update(frames(1));
  }
}

Screenshot Sitting::look() {
  window_.draw();
  Screenshot shot;
  if (SDL_RenderReadPixels(window_.renderer(), nullptr, SDL_PIXELFORMAT_RGB24, shot.pixels.data(),
                           3 * Screenshot::width) != 0) {
    throw std::runtime_error(SDL_GetError());
  }
  return shot;
}

}  // namespace updraft
