#include <anima/asset.hpp>
#include <anima/sdl/speaker.hpp>

#include <gmock/gmock.h>

#include <vector>

#include "support/sdl_devices.hpp"

namespace anima::sdl {
namespace {

using ::testing::HasSubstr;
using testing::Recording;

TEST(Speaker, SendsTheMixersSamplesToTheDevice) {
  const Library library = builtin_library();
  const SoundOptions note{.pitch = 660, .pan = -0.5f};
  // Under sdl2-compat no device runs below 44,100, so a lower rate is resampled.
  for (const int rate : {44100, 48000}) {
    Mixer twin{{.sample_rate = rate}};
    twin.play(library.voice("bell"), note);
    std::vector<float> expected(8192);
    twin.render(expected);
    expected = Recording::without_leading_silence(expected);
    ASSERT_GT(expected.size(), 8000u);

    const Recording recording;
    Mixer mixer{{.sample_rate = rate}};
    const Speaker speaker{mixer};
    ASSERT_TRUE(speaker.status()) << speaker.status().error().message();
    mixer.play(library.voice("bell"), note);
    std::vector<float> heard = recording.await(expected.size());
    heard.resize(expected.size());
    EXPECT_THAT(heard, ::testing::Pointwise(::testing::FloatNear(1e-4f), expected));
  }
}

TEST(Speaker, PlaysWhileItLivesAndLeavesSdlAsItFoundIt) {
  SDL_setenv("SDL_AUDIODRIVER", "dummy", 1);
  Mixer mixer;
  SDL_AudioDeviceID device = 0;
  {
    const Speaker speaker{mixer};
    device = speaker.device();
    EXPECT_EQ(SDL_GetAudioDeviceStatus(device), SDL_AUDIO_PLAYING);
  }
  EXPECT_EQ(SDL_GetAudioDeviceStatus(device), SDL_AUDIO_STOPPED);
  EXPECT_EQ(SDL_WasInit(SDL_INIT_AUDIO), 0u);
}

TEST(Speaker, MayOutliveSdl) {
  SDL_setenv("SDL_AUDIODRIVER", "dummy", 1);
  Mixer mixer;
  const Speaker speaker{mixer};
  ASSERT_TRUE(speaker.status());
  SDL_Quit();
}

TEST(Speaker, SaysWhyItIsSilent) {
  const auto reason = [](const MixerOptions& mixing, const SpeakerOptions& options) {
    Mixer mixer{mixing};
    const Speaker speaker{mixer, options};
    EXPECT_EQ(speaker.device(), 0u);
    EXPECT_EQ(SDL_WasInit(SDL_INIT_AUDIO), 0u);
    return speaker.status().error().message();
  };
  SDL_setenv("SDL_AUDIODRIVER", "dummy", 1);
  EXPECT_THAT(reason({.sample_rate = 5}, {}), HasSubstr("rate"));
  EXPECT_THAT(reason({}, {.buffer = 70'000}), HasSubstr("from 16 to 32768 samples, not 70000"));
  EXPECT_THAT(reason({}, {.device = "tuba"}), HasSubstr("cannot open the audio device 'tuba': "));
  SDL_setenv("SDL_AUDIODRIVER", "gramophone", 1);
  EXPECT_THAT(reason({}, {}), HasSubstr("gramophone"));
}

}  // namespace
}  // namespace anima::sdl
