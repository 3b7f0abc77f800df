#pragma once

// Stand-ins for a sound card and a controller, made of SDL's own drivers.

#include <SDL.h>

#include <cstring>
#include <filesystem>
#include <string>
#include <vector>

#include "support/files.hpp"

namespace anima::testing {

/// While it lives, an audio device that is opened writes to a file.
class Recording {
 public:
  Recording() {
    SDL_setenv("SDL_AUDIODRIVER", "disk", 1);
    SDL_setenv("SDL_DISKAUDIOFILE", file_.string().c_str(), 1);
    SDL_LogSetPriority(SDL_LOG_CATEGORY_AUDIO, SDL_NUM_LOG_PRIORITIES);
  }
  Recording(const Recording&) = delete;
  Recording& operator=(const Recording&) = delete;
  ~Recording() { SDL_setenv("SDL_AUDIODRIVER", "dummy", 1); }

  /// All that has been written so far, from the first sound on.
  [[nodiscard]] std::vector<float> samples() const {
    const std::string bytes = read_file(file_);
    std::vector<float> all(bytes.size() / sizeof(float));
    if (!all.empty()) std::memcpy(all.data(), bytes.data(), all.size() * sizeof(float));
    return without_leading_silence(all);
  }

  /// The same, once there are `count` of them, or a minute has passed.
  [[nodiscard]] std::vector<float> await(std::size_t count) const {
    for (int tries = 0; tries < 3000 && samples().size() < count; ++tries) SDL_Delay(20);
    return samples();
  }

  [[nodiscard]] static std::vector<float> without_leading_silence(const std::vector<float>& all) {
    auto first = all.begin();
    while (first != all.end() && *first == 0) ++first;
    return {first, all.end()};
  }

 private:
  ScratchFolder folder_;
  std::filesystem::path file_ = folder_.path() / "audio.raw";
};

/// A controller that is plugged in while it lives.
class VirtualController {
 public:
  VirtualController() {
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
    SDL_VirtualJoystickDesc description{};
    description.version = SDL_VIRTUAL_JOYSTICK_DESC_VERSION;
    description.type = SDL_JOYSTICK_TYPE_GAMECONTROLLER;
    description.naxes = SDL_CONTROLLER_AXIS_MAX;
    description.nbuttons = SDL_CONTROLLER_BUTTON_MAX;
    description.userdata = this;
    description.Rumble = [](void* self, Uint16 low, Uint16 high) {
      static_cast<VirtualController*>(self)->low_ = low;
      static_cast<VirtualController*>(self)->high_ = high;
      // sdl2-compat, whose patch numbers start at 50, hands this to SDL 3, for which 0 is failure.
      SDL_version version;
      SDL_GetVersion(&version);
      return version.patch >= 50 ? 1 : 0;
    };
    index_ = SDL_JoystickAttachVirtualEx(&description);
    controller_ = SDL_GameControllerOpen(index_);
  }
  VirtualController(const VirtualController&) = delete;
  VirtualController& operator=(const VirtualController&) = delete;
  ~VirtualController() {
    SDL_GameControllerClose(controller_);
    SDL_JoystickDetachVirtual(index_);
    SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
  }

  [[nodiscard]] SDL_GameController* get() const { return controller_; }
  /// The speeds of its two motors, from 0 to 65,535.
  [[nodiscard]] int low() const { return low_; }
  [[nodiscard]] int high() const { return high_; }

 private:
  int index_ = -1;
  SDL_GameController* controller_ = nullptr;
  int low_ = 0;
  int high_ = 0;
};

}  // namespace anima::testing
