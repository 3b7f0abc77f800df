// The examples of docs/sound.md.

#include <anima/anima.hpp>
#include <anima/asset.hpp>

#include <gtest/gtest.h>

#include "listening.hpp"

namespace anima::testing {
namespace {

using namespace std::chrono_literals;

TEST(Manual, PlaysAndStopsAVoice) {
  const Library library = builtin_library();

  Mixer mixer{{.sample_rate = 48000, .voices = 32}};
  mixer.play(library.voice("coin"));
  const Sound bell =
      mixer.play(library.voice("bell"), {.pitch = 660, .pan = -0.5f, .delay = 100ms});

  const Samples heard = listen(mixer, 48000).left;
  EXPECT_GT(amplitude_at(slice(heard, 48000, 0, 0.07), 48000, 880), 0.05);
  EXPECT_GT(amplitude_at(slice(heard, 48000, 0.6, 0.8), 48000, 660), 0.01);

  mixer.stop(bell);

  Samples block(512);
  float* const buffer = block.data();
  const std::size_t frame_count = 256;
  mixer.render(std::span<float>{buffer, 2 * frame_count});

  EXPECT_GT(peak(block), 0.001);
  EXPECT_EQ(block.back(), 0);
}

TEST(Manual, PlaysTheCuesOfAClip) {
  const Result<Library> library = parse_library(R"(
    [[figure]]
    name = "moth"
    voice = "tone"
    pitch = 550
    [[figure.part]]
    name = "body"
    shape = "orb"
  )");
  ASSERT_TRUE(library) << library.error().message();
  Mixer mixer;
  Player moth{library->figure("moth")};
  moth.play(library->clip("release"));
  Samples heard;
  for (int frame = 0; frame < 60; ++frame) {
    mixer.play(moth.update(frames(1)), {.gain = 0.8f, .pan = 0.25f});

    const Samples block = listen(mixer, 800).right;
    heard.insert(heard.end(), block.begin(), block.end());
  }
  EXPECT_NEAR(spectrum(heard, 48000).strongest(), 550, 3);
}

}  // namespace
}  // namespace anima::testing
