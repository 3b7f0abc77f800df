#include <anima/sound/mixer.hpp>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "listening.hpp"
#include "support/allocations.hpp"
#include "support/kernels.hpp"

namespace anima::testing {
namespace {

using namespace std::chrono_literals;
using detail::render_voice;
using ::testing::HasSubstr;

constexpr int rate = 48000;
constexpr float nan = std::numeric_limits<float>::quiet_NaN();

/// The most that a sine of that size moves in a frame.
double steepest(double size, double hz) { return size * 6.2832 * hz / rate; }

TEST(Mixer, StreamsTheWavsSamplesInBlocksOfAnySize) {
  const HeldVoice voice{rich_voice()};
  Samples expected = render_voice(voice, {.pitch = 330, .sample_rate = rate, .seed = 3});
  expected.resize(expected.size() + 500);
  for (float& sample : expected) sample = std::round(sample * 32768) / 32768;
  for_each_kernel([&](bool) {
    for (const std::size_t block : {1, 7, 128, 441, 4096, 100'000}) {
      Mixer mixer{{.sample_rate = 48000}};
      mixer.play(voice, {.pitch = 330, .seed = 3});
      const Stereo heard = listen(mixer, expected.size(), block);
      EXPECT_LT(largest_difference(heard.left, expected), 1.0 / 32768) << block;
      EXPECT_EQ(heard.left, heard.right);
      EXPECT_EQ(mixer.sounding(), 0);
    }
  });
}

TEST(Mixer, AppliesGainAndPan) {
  const HeldVoice voice{tone_voice(0.1f, {.gain = 0.4f})};
  struct Case {
    float gain, pan, left, right;
  };
  for_each_kernel([&](bool) {
    for (const Case& each : {Case{0.5f, 0, 0.2f, 0.2f},
                             {1, -1, 0.4f, 0},
                             {2, 9, 0, 0.8f},
                             {1, 0.5f, 0.2828f, 0.4f},
                             {1, nan, 0.4f, 0.4f}}) {
      Mixer mixer;
      mixer.play(voice, {.gain = each.gain, .pan = each.pan});
      const Stereo heard = listen(mixer, 4800, 100);
      EXPECT_NEAR(peak(heard.left), each.left, 1e-3) << each.pan;
      EXPECT_NEAR(peak(heard.right), each.right, 1e-3) << each.pan;
    }
  });
}

TEST(Mixer, KeepsTheSpacingOfCuesToTheSample) {
  const HeldVoice voice{rich_voice()};
  const std::array<Cue, 3> cues{{{.offset = 1ms, .voice = voice, .pitch = 330, .seed = 1},
                                 {.offset = frames(333, rate), .voice = voice, .seed = 2},
                                 {.offset = 16ms, .voice = voice, .pitch = 550, .seed = 3}}};
  const std::array<std::size_t, 3> starts{48, 333, 768};
  Samples expected(14000);
  for (std::size_t c = 0; c < cues.size(); ++c) {
    const Samples alone = render_voice(voice, {cues[c].pitch, rate, cues[c].seed});
    for (std::size_t i = 0; i < alone.size(); ++i) expected[96 + starts[c] + i] += alone[i] / 2;
  }
  for (const std::size_t block : {50, 1024}) {
    Mixer singly;
    listen(singly, 77);
    for (const Cue& cue : cues) singly.play(cue, {.gain = 0.5f, .delay = 2ms});
    EXPECT_LT(largest_difference(listen(singly, 14000, block).left, expected), 1e-6);
    Mixer together;
    together.play(cues, {.gain = 0.5f, .delay = 2ms});
    EXPECT_LT(largest_difference(listen(together, 14000, block).left, expected), 1e-6);
  }
}

TEST(Mixer, StopsOneSoundWithoutAClick) {
  const HeldVoice voice{tone_voice(1, {})};
  Mixer mixer;
  const Sound left = mixer.play(voice, {.pitch = 100, .pan = -1});
  mixer.play(voice, {.pitch = 100, .pan = 1});
  const float crest = listen(mixer, 600).left.back();
  ASSERT_GT(crest, 0.49f);
  mixer.stop(left);
  const Stereo heard = listen(mixer, 1000, 33);
  EXPECT_NEAR(heard.left.front(), crest, 1e-3);
  EXPECT_LT(largest_step(heard.left), 1.5 * steepest(0.5, 100));
  EXPECT_EQ(peak(slice(heard.left, rate, 0.005, 1)), 0);
  EXPECT_GT(peak(slice(heard.right, rate, 0.005, 1)), 0.49);
  EXPECT_EQ(mixer.sounding(), 1);
}

TEST(Mixer, StopsEverythingPlayedSoFarAndNothingLater) {
  const HeldVoice voice{tone_voice(1, {.gain = 0.1f})};
  Mixer mixer;
  mixer.play(voice, {.pan = -1});
  mixer.play(voice, {.pan = -1, .delay = 50ms});
  listen(mixer, 500);
  mixer.play(voice, {.pan = -1});
  mixer.stop_all();
  mixer.play(voice, {.pan = 1});
  const Stereo heard = listen(mixer, 9600);
  EXPECT_EQ(peak(slice(heard.left, rate, 0.005, 1)), 0);
  EXPECT_NEAR(peak(heard.right), 0.1, 1e-3);
}

TEST(Mixer, IgnoresAStopForASoundThatHasEnded) {
  const HeldVoice voice{tone_voice(0.01f, {})};
  Mixer mixer{{.voices = 1}};
  const Sound ended = mixer.play(voice);
  listen(mixer, 480);
  for (int i = 0; i < 40; ++i) {
    mixer.play(voice);
    mixer.stop(ended);
    mixer.stop(Sound{});
    ASSERT_GT(peak(listen(mixer, 480).left), 0.1);
  }
}

TEST(Mixer, StealsTheQuietestWithoutAClick) {
  const HeldVoice steady{tone_voice(1, {.gain = 0.2f})};
  const HeldVoice fading{tone_voice(1, {.gain = 0.5f, .decay = 10})};
  const HeldVoice late{tone_voice(1, {.gain = 0.2f, .delay = 0.3f})};
  Mixer mixer{{.voices = 3}};
  mixer.play(steady, {.pitch = 400, .pan = 1});
  mixer.play(fading, {.pitch = 100, .pan = -1});
  mixer.play(late, {.pitch = 600, .pan = 1});
  mixer.play(steady, {.pitch = 800, .pan = 1, .delay = frames(0.2025, 1)});
  const Stereo heard = listen(mixer, rate / 2);
  EXPECT_GT(peak(slice(heard.left, rate, 0.202, 0.203)), 0.06);
  EXPECT_LT(largest_step(slice(heard.left, rate, 0.2, 0.5)), 1.5 * steepest(0.07, 100));
  EXPECT_EQ(peak(slice(heard.left, rate, 0.208, 0.5)), 0);
  for (const double hz : {400, 600, 800}) {
    EXPECT_NEAR(amplitude_at(slice(heard.right, rate, 0.4, 0.5), rate, hz), 0.2, 1e-3) << hz;
  }
}

TEST(Mixer, TurnsALoudSumDownWithoutClippingAndRecovers) {
  const HeldVoice voice{tone_voice(0.3f, {})};
  Mixer mixer;
  for (int i = 0; i < 32; ++i) mixer.play(voice, {.pitch = 110, .gain = 1e30f});
  const Samples loud = listen(mixer, rate).left;
  EXPECT_LT(peak(loud), 1);
  const auto steady = slice(loud, rate, 0.05, 0.25);
  EXPECT_GT(amplitude_at(steady, rate, 110), 0.9);
  EXPECT_LT(amplitude_at(steady, rate, 330), 1e-3);

  mixer.play(voice);
  EXPECT_EQ(listen(mixer, 14400).left, render_voice(voice, {.sample_rate = rate}));
}

TEST(Mixer, RefusesSoundsWhileTooManyWaitAndCanStillStopThem) {
  const HeldVoice voice{tone_voice(1, {})};
  Mixer mixer{{.voices = 2}};
  for (int round = 0; round < 3; ++round) {
    std::vector<Sound> waiting;
    while (const Sound sound = mixer.play(voice, {.delay = Time::max()})) waiting.push_back(sound);
    ASSERT_EQ(waiting.size(), 16u);
    EXPECT_EQ(peak(listen(mixer, 100).left), 0);
    EXPECT_FALSE(mixer.play(voice));
    for (const Sound sound : waiting) mixer.stop(sound);
    listen(mixer, 1);
  }
}

TEST(Mixer, PlaysTheLargestVoiceInTheSmallestMixer) {
  detail::VoiceDef def = tone_voice(0.05f, {});
  for (int i = 1; i < 256; ++i) def.partials.push_back({.ratio = 1 + static_cast<float>(i) / 16});
  const HeldVoice voice{def};
  Mixer mixer{{.voices = 1}};
  mixer.play(voice);
  EXPECT_EQ(listen(mixer, 2400).left, render_voice(def, {.sample_rate = rate}));
}

TEST(Mixer, PlaysNothingForAnEmptyVoiceOrAnAbsurdNumber) {
  const HeldVoice voice{rich_voice()};
  Mixer mixer;
  EXPECT_FALSE(mixer.play(Voice{}));
  EXPECT_FALSE(mixer.play(Cue{.name = "step"}));
  for (const float absurd : {nan, 0.f, -1.f}) {
    EXPECT_FALSE(mixer.play(voice, {.pitch = absurd}));
    EXPECT_FALSE(mixer.play(voice, {.gain = absurd}));
  }
  EXPECT_EQ(peak(listen(mixer, 1000).left), 0);
}

TEST(Mixer, NamesAnAbsurdOptionAndStaysSilent) {
  const HeldVoice voice{rich_voice()};
  Mixer mixer{{.sample_rate = 48}};
  EXPECT_EQ(mixer.status().error().message(),
            "a mixer's sample_rate must be from 8000 to 384000, not 48");
  EXPECT_FALSE(mixer.play(voice));
  mixer.stop_all();
  EXPECT_EQ(peak(listen(mixer, 100).left), 0);
  EXPECT_THAT(Mixer({.voices = 0}).status().error().message(), HasSubstr("voices"));
  EXPECT_TRUE(Mixer{}.status());
}

TEST(Mixer, TakesEmptyAndOddBlocksAndGoesOnWhenMoved) {
  const HeldVoice voice{rich_voice()};
  Mixer mixer;
  mixer.play(voice);
  mixer.render({});
  std::array<float, 201> odd{};
  odd.fill(9);
  mixer.render(odd);
  EXPECT_EQ(odd.back(), 0);
  Mixer moved = std::move(mixer);
  EXPECT_EQ(listen(moved, 1).left[0], render_voice(voice, {.sample_rate = rate})[100]);
}

TEST(Mixer, AllocatesNothingOnceItIsMade) {
  const HeldVoice voice{rich_voice()};
  Mixer mixer{{.voices = 4}};
  std::array<float, 600> block{};
  const std::size_t before = allocations();
  for (int i = 0; i < 100; ++i) {
    const Sound sound = mixer.play(voice, {.delay = frames(i % 5)});
    for (int k = 0; k < i % 30; ++k) mixer.play(Cue{.voice = voice});
    mixer.render(block);
    if (i % 3 == 0) mixer.stop(sound);
    if (i == 50) mixer.stop_all();
  }
  EXPECT_EQ(allocations(), before);
  EXPECT_EQ(mixer.sounding(), 4);
}

}  // namespace
}  // namespace anima::testing
