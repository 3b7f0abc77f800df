// Every public name of anima::sdl, used as a released program may use it.

#include <anima/anima.hpp>
#include <anima/sdl.hpp>

#include <gtest/gtest.h>

#include <array>

using namespace anima;
using namespace std::chrono_literals;

namespace {

TEST(Sdl, Canvas) {
  const Outline square = Outline::rectangle({{-4, -4}, {8, 8}});
  DrawList list;
  list.add({.outline = &square});
  for (const sdl::Drawing drawing :
       {sdl::Drawing::automatic, sdl::Drawing::triangles, sdl::Drawing::pixels}) {
    std::array<std::uint32_t, 16> pixels{};
    SDL_Surface* surface =
        SDL_CreateRGBSurfaceWithFormatFrom(pixels.data(), 4, 4, 32, 16, SDL_PIXELFORMAT_ARGB8888);
    SDL_Renderer* renderer = SDL_CreateSoftwareRenderer(surface);
    EXPECT_TRUE(sdl::Canvas(sdl::CanvasOptions{.drawing = drawing}).draw(renderer, list));
    SDL_RenderFlush(renderer);
    EXPECT_EQ(pixels[6], 0xffffffff);
    SDL_DestroyRenderer(renderer);
    SDL_FreeSurface(surface);
  }
}

TEST(Sdl, AGameThatHoldsTheseCanLeaveThemOutOfItsBraces) {
  struct Game {
    Mixer mixer = {};
    sdl::Canvas canvas = {};
    sdl::Rumble rumble = {};
  };
  EXPECT_EQ(Game{}.mixer.sample_rate(), 48000);
}

TEST(Sdl, SpeakerAndRumble) {
  SDL_setenv("SDL_AUDIODRIVER", "dummy", 1);
  Mixer mixer;
  const sdl::Speaker speaker{mixer, sdl::SpeakerOptions{.device = nullptr, .buffer = 256}};
  EXPECT_TRUE(speaker.status());
  EXPECT_EQ(SDL_GetAudioDeviceStatus(speaker.device()), SDL_AUDIO_PLAYING);

  static_assert(sdl::Rumble::max_pulses >= 64);
  sdl::Rumble rumble{sdl::RumbleOptions{.gain = 1, .shortest = 10ms}};
  const std::array pulses{Pulse{.time = 0s, .strength = 1, .duration = 1s}};
  rumble.play(pulses, 10ms);
  rumble.play(Cue{.haptic = pulses});
  rumble.play(Player().update());
  rumble.update(nullptr, frames(1));
  rumble.stop();
}

}  // namespace
