#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <limits>
#include <numbers>
#include <random>

#include "listening.hpp"
#include "support/kernels.hpp"

namespace anima::testing {
namespace {

using detail::render_voice;
using detail::RenderOptions;
using detail::VoiceDef;
using detail::Wave;

constexpr int rate = 44100;
constexpr float nan = std::numeric_limits<float>::quiet_NaN();
constexpr float infinity = std::numeric_limits<float>::infinity();

/// Seeded voices. When wild, one number in eight is one that no loader would let through.
class VoiceMaker {
 public:
  explicit VoiceMaker(bool wild) : wild_(wild) {}

  VoiceDef voice() {
    VoiceDef made;
    made.duration = std::min(number(0.001f, 0.2f), 0.2f);
    made.attack = number(1e-4f, 0.05f);
    made.glide = number(0.05f, 20);
    made.allow_fall = coin();
    made.vibrato_hz = number(1, 40);
    made.vibrato_cents = coin() ? 0 : number(1, 1200);
    for (auto count = random_() % 6; count > 0; --count) {
      made.partials.push_back({number(0.05f, 40), number(0.01f, 100), coin() ? 0 : number(1, 1000),
                               number(1, 2400) - 100, coin() ? 0 : number(0.001f, 0.2f),
                               static_cast<Wave>(random_() % (wild_ ? 5 : 4))});
    }
    if (coin()) {
      made.noise = {number(0.01f, 100), number(0.05f, 40), number(0.25f, 200), number(0.1f, 1000),
                    coin() ? 0 : number(1, 2000)};
    }
    return made;
  }

  RenderOptions take() {
    constexpr std::array rates{8000, 22050, 48000, 96000};
    return {number(20, 4000), rates[random_() % rates.size()],
            static_cast<std::uint32_t>(random_())};
  }

 private:
  bool coin() { return random_() % 2 == 0; }

  float number(float low, float high) {
    constexpr std::array absurd{nan, infinity, -infinity, 0.f, -1.f, 3e38f, -3e38f, 1e-42f, 1e7f};
    if (wild_ && random_() % 8 == 0) return absurd[random_() % absurd.size()];
    return low * std::pow(high / low, static_cast<float>(random_() % 1001) / 1000);
  }

  bool wild_;
  std::mt19937 random_{2024};
};

/// No sample passes 0.5, nor the shortest attack, nor the closing fade.
void expect_guards(const Samples& samples, int sample_rate) {
  ASSERT_LE(peak(samples), 0.5);
  const auto rise = [&](std::size_t frames, double length) {
    const double x = std::min(static_cast<double>(frames) / sample_rate / length, 1.0);
    return 0.25 * (1 - std::cos(std::numbers::pi * x));
  };
  for (std::size_t i = 0; i < std::min<std::size_t>(samples.size(), 600); ++i) {
    ASSERT_LE(std::abs(samples[i]), rise(i, 0.001)) << i;
    ASSERT_LE(std::abs(samples[samples.size() - 1 - i]), rise(i, 0.006)) << i << " from the end";
  }
}

TEST(Guards, HoldForRandomVoices) {
  for_each_kernel([](bool) {
    for (const bool wild : {false, true}) {
      VoiceMaker maker{wild};
      int heard = 0;
      for (int i = 0; i < 500; ++i) {
        const RenderOptions take = maker.take();
        const Samples samples = render_voice(maker.voice(), take);
        ASSERT_NO_FATAL_FAILURE(expect_guards(samples, take.sample_rate)) << wild << " " << i;
        heard += peak(samples) > 0.01 ? 1 : 0;
      }
      EXPECT_GT(heard, 200);
    }
  });
}

TEST(Kernels, AgreeOnRandomVoices) {
  std::vector<Samples> expected;
  for_each_kernel([&](bool plain) {
    VoiceMaker maker{false};
    for (std::size_t i = 0; i < 300; ++i) {
      const RenderOptions take = maker.take();
      const Samples samples = render_voice(maker.voice(), take);
      if (plain) expected.push_back(samples);
      ASSERT_LT(largest_difference(samples, expected[i]), 1e-4) << i;
    }
  });
}

TEST(Kernels, AgreeOnLongVoicesWhosePitchStandsStill) {
  std::vector<Samples> expected;
  for_each_kernel([&](bool plain) {
    VoiceMaker maker{false};
    for (std::size_t i = 0; i < 60; ++i) {
      VoiceDef voice = maker.voice();
      voice.duration = 0.5f;
      voice.glide = 1;
      voice.vibrato_cents = 0;
      if (i % 10 == 0) voice.partials.resize(11, {.ratio = 1.5f, .decay = 70});
      for (detail::PartialDef& partial : voice.partials) partial.wave = Wave::sine;
      const Samples samples = render_voice(voice, maker.take());
      if (plain) expected.push_back(samples);
      ASSERT_LT(largest_difference(samples, expected[i]), 5e-5) << i;
    }
  });
}

TEST(Guards, ScaleALoudVoiceDownWithoutClippingAndLeaveAQuietOne) {
  const Samples quiet = render_voice(tone_voice(0.1f, {.gain = 0.1f}));
  EXPECT_NEAR(peak(quiet), 0.1, 1e-4);
  Samples loud = render_voice(tone_voice(0.1f, {.gain = 80}));
  for (float& sample : loud) sample /= 5;
  EXPECT_LT(largest_difference(loud, quiet), 2e-5);
}

TEST(Guards, DoNotScaleDownNotesThatTakeTurns) {
  VoiceDef voice = tone_voice(1, {.gain = 0.45f, .decay = 10});
  voice.partials.push_back({.gain = 0.45f, .decay = 10, .delay = 0.5f});
  EXPECT_GT(peak(slice(render_voice(voice), rate, 0.5, 1)), 0.42);
}

TEST(Guards, HoldWithTheMostPartialsAllInPhase) {
  VoiceDef voice = tone_voice(0.05f, {});
  voice.partials.resize(256);
  for_each_kernel([&](bool) {
    const Samples samples = render_voice(voice, {.pitch = rate / 100.f});
    expect_guards(samples, rate);
    EXPECT_GT(peak(samples), 0.499);
  });
}

TEST(Guards, LetThePitchFallOnlyWhenAllowed) {
  VoiceDef voice = tone_voice(2, {});
  voice.glide = 0.25f;
  const auto halfway = [&] {
    return frequency(slice(render_voice(voice), rate, 0.95, 1.05), rate);
  };
  EXPECT_NEAR(halfway(), 440 * std::sqrt(0.94), 0.5);
  voice.allow_fall = true;
  EXPECT_NEAR(halfway(), 220, 0.5);
}

TEST(Guards, HoldTheDurationToTenSeconds) {
  EXPECT_EQ(render_voice(tone_voice(infinity, {})).size(), 10u * rate);
}

TEST(Guards, HoldAtPitchesFarOutsideHearing) {
  for_each_kernel([](bool) {
    for (const float pitch : {1e-42f, 0.01f, 22050.f, 1e7f, 3e38f}) {
      SCOPED_TRACE(pitch);
      expect_guards(render_voice(rich_voice(), {.pitch = pitch}), rate);
    }
  });
}

TEST(Guards, GiveSilenceForAnAbsurdPitchAndNothingForAnAbsurdRate) {
  for (const float pitch : {nan, infinity, 0.f, -440.f}) {
    EXPECT_EQ(render_voice(rich_voice(), {.pitch = pitch}), Samples(rate / 4)) << pitch;
  }
  for (const int absurd : {0, -44100, 7999, 384001}) {
    EXPECT_TRUE(render_voice(rich_voice(), {.sample_rate = absurd}).empty()) << absurd;
  }
}

// These are a record of format 1, not a derivation: if they change, so has every user's sound.
TEST(Format, KeepsTheSamplesOfAVoiceThatUsesEveryKey) {
  const std::vector<std::pair<std::size_t, float>> pinned{
      {60, 0.006579f},    {150, 0.043490f},   {900, -0.089036f}, {2000, -0.228698f},
      {3300, 0.095465f},  {4700, 0.099667f},  {6100, 0.020636f}, {7700, -0.007189f},
      {9500, -0.029401f}, {10900, -0.009570f}};
  for_each_kernel([&](bool) {
    const Samples samples = render_voice(rich_voice(), {.pitch = 330, .seed = 5});
    ASSERT_EQ(samples.size(), 11025u);
    for (const auto& [frame, value] : pinned) EXPECT_NEAR(samples[frame], value, 5e-5) << frame;
  });
}

}  // namespace
}  // namespace anima::testing
