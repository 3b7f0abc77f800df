#include <anima/sdl/speaker.hpp>

#include <SDL.h>

#include <cstddef>
#include <string>

namespace anima::sdl {
namespace {

void SDLCALL render(void* mixer, Uint8* stream, int bytes) {
  static_cast<Mixer*>(mixer)->render(
      {reinterpret_cast<float*>(stream), static_cast<std::size_t>(bytes) / sizeof(float)});
}

Error sdl_error(const std::string& what) { return Error(what + ": " + SDL_GetError()); }

}  // namespace

Speaker::Speaker(Mixer& mixer, const SpeakerOptions& options) { status_ = open(mixer, options); }

Speaker::~Speaker() {
  if (device_ == 0) return;
  SDL_CloseAudioDevice(device_);
  SDL_QuitSubSystem(SDL_INIT_AUDIO);
}

Result<void> Speaker::open(Mixer& mixer, const SpeakerOptions& options) {
  if (Result<void> status = mixer.status(); !status) return status;
  if (options.buffer < 16 || options.buffer > 32768) {
    return Error("a speaker's buffer must be from 16 to 32768 samples, not " +
                 std::to_string(options.buffer));
  }
  if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0) return sdl_error("cannot start SDL's audio");

  SDL_AudioSpec wanted{};
  wanted.freq = mixer.sample_rate();
  wanted.format = AUDIO_F32SYS;
  wanted.channels = 2;
  wanted.samples = static_cast<Uint16>(options.buffer);
  wanted.callback = render;
  wanted.userdata = &mixer;
  // No change is allowed, so SDL converts to whatever the device takes.
  device_ = SDL_OpenAudioDevice(options.device, 0, &wanted, nullptr, 0);
  if (device_ == 0) {
    const Error error = sdl_error(std::string("cannot open the audio device") +
                                  (options.device ? " '" + std::string(options.device) + "'" : ""));
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
    return error;
  }
  SDL_PauseAudioDevice(device_, 0);
  return {};
}

}  // namespace anima::sdl
