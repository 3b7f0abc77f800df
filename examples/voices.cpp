// Sound alone: a rising chord in one voice, from left to right. `example_voices [VOICE]`

#include <anima/asset.hpp>
#include <anima/sdl.hpp>

#include <SDL.h>

#include <cstdio>
#include <vector>

using namespace anima;
using namespace std::chrono_literals;

int main(int argc, char** argv) {
  const char* const name = argc > 1 ? argv[1] : "bell";
  const Library library = builtin_library();
  const Voice voice = library.voice(name);
  if (!voice) {
    std::fprintf(stderr, "no voice is named %s; `anima list` names them all\n", name);
    return 1;
  }

  Mixer mixer;
  const sdl::Speaker speaker{mixer};
  if (!speaker.status()) {
    std::fprintf(stderr, "%s\n", speaker.status().error().message().c_str());
    return 1;
  }

  SoundOptions note{.gain = 0.6f, .pan = -1};
  std::vector<Sound> chord;
  for (const float pitch : {440.f, 550.f, 660.f}) {
    note.pitch = pitch;
    chord.push_back(mixer.play(voice, note));
    note.pan += 1;
    note.delay += 250ms;
  }
  SDL_Delay(static_cast<Uint32>((note.delay + voice.duration()).seconds() * 1000));
  if (voice.holds()) SDL_Delay(1000);
  for (const Sound sound : chord) mixer.release(sound);
  while (mixer.sounding() > 0) SDL_Delay(10);
}
