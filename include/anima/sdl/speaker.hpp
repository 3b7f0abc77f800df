#pragma once

// Sends a mixer's samples to an SDL audio device, from SDL's audio thread.

#include <anima/core/result.hpp>
#include <anima/sound/mixer.hpp>

#include <SDL_audio.h>

namespace anima::sdl {

struct SpeakerOptions {
  /// A name from `SDL_GetAudioDeviceName`, or null for the system's choice.
  const char* device = nullptr;
  /// Samples a channel in each buffer, from 16 to 32,768. Fewer are heard sooner, and risk gaps.
  int buffer = 512;
};

/// Plays a mixer on an audio device for as long as it lives, and starts SDL's audio if need be.
/// Declare it after the mixer and the library, which SDL's audio thread reads until then.
class Speaker {
 public:
  /// With no device to be had it is silent, and `status` says why.
  explicit Speaker(Mixer& mixer, const SpeakerOptions& options = {});
  Speaker(const Speaker&) = delete;
  Speaker& operator=(const Speaker&) = delete;
  ~Speaker();

  [[nodiscard]] Result<void> status() const { return status_; }

  /// For `SDL_PauseAudioDevice` and the like; 0 if there is none.
  [[nodiscard]] SDL_AudioDeviceID device() const { return device_; }

 private:
  Result<void> open(Mixer& mixer, const SpeakerOptions& options);

  SDL_AudioDeviceID device_ = 0;
  Result<void> status_;
};

}  // namespace anima::sdl
