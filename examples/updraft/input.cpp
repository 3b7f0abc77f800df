#include "input.hpp"

#include <cstddef>

namespace updraft {
namespace {

struct Binding {
  Action action;
  SDL_Keycode key;
  SDL_Keycode other_key;
  SDL_GameControllerButton button;
};

constexpr Binding bindings[] = {
    {Action::left, SDLK_LEFT, SDLK_a, SDL_CONTROLLER_BUTTON_DPAD_LEFT},
    {Action::right, SDLK_RIGHT, SDLK_d, SDL_CONTROLLER_BUTTON_DPAD_RIGHT},
    {Action::up, SDLK_UP, SDLK_w, SDL_CONTROLLER_BUTTON_DPAD_UP},
    {Action::down, SDLK_DOWN, SDLK_s, SDL_CONTROLLER_BUTTON_DPAD_DOWN},
    {Action::confirm, SDLK_RETURN, SDLK_SPACE, SDL_CONTROLLER_BUTTON_A},
    {Action::back, SDLK_ESCAPE, SDLK_p, SDL_CONTROLLER_BUTTON_START},
};

Vec2 point(int x, int y) { return {static_cast<float>(x), static_cast<float>(y)}; }

}  // namespace

void Input::handle(const SDL_Event& event) {
  if (event.type == SDL_MOUSEMOTION) mouse_ = point(event.motion.x, event.motion.y);
  if (event.type == SDL_MOUSEBUTTONDOWN && event.button.button == SDL_BUTTON_LEFT) {
    mouse_ = point(event.button.x, event.button.y);
    set(Action::click, true);
  }
  const bool key = (event.type == SDL_KEYDOWN || event.type == SDL_KEYUP) && event.key.repeat == 0;
  const bool button =
      event.type == SDL_CONTROLLERBUTTONDOWN || event.type == SDL_CONTROLLERBUTTONUP;
  for (const Binding& binding : bindings) {
    if (key && (event.key.keysym.sym == binding.key || event.key.keysym.sym == binding.other_key)) {
      set(binding.action, event.type == SDL_KEYDOWN);
    }
    if (button && event.cbutton.button == binding.button) {
      set(binding.action, event.type == SDL_CONTROLLERBUTTONDOWN);
    }
  }
}

void Input::set(Action action, bool down) {
  if (down) presses_.push_back({action, mouse_});
  if (action <= Action::down) held_[static_cast<std::size_t>(action)] = down;
}

void Input::next() {
  Press press{Action::none, mouse_};
  if (!presses_.empty()) {
    press = presses_.front();
    presses_.pop_front();
  }
  action_ = press.action;
  pointing_ = press.at != pointer_ || action_ == Action::click;
  pointer_ = press.at;
}

Vec2 Input::steering() const {
  const auto [left, right, up, down] = held_;
  return point(right - left, down - up);
}

}  // namespace updraft
