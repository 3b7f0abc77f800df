#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

#include "listening.hpp"
#include "support/kernels.hpp"

namespace anima::testing {
namespace {

using detail::render_voice;
using detail::VoiceDef;
using detail::Wave;

constexpr int rate = 44100;
constexpr double pi = std::numbers::pi;

TEST(Partial, HasItsAuthoredFrequencyAndDetune) {
  for (const int each_rate : {22050, 96000}) {
    for (const float cents : {0.f, 7.f, -1200.f}) {
      const VoiceDef voice = tone_voice(1, {.ratio = 2.76f, .detune = cents});
      const Samples samples = render_voice(voice, {.pitch = 330, .sample_rate = each_rate});
      const double measured = frequency(slice(samples, each_rate, 0.1, 0.9), each_rate);
      EXPECT_NEAR(1200 * std::log2(measured / (330 * 2.76)), cents, 0.01);
    }
  }
}

TEST(Partial, HasItsAuthoredGainAndDecay) {
  const Samples samples = render_voice(tone_voice(1, {.gain = 0.3f, .decay = 5}), {.pitch = 1000});
  const double early = amplitude_at(slice(samples, rate, 0.09, 0.11), rate, 1000);
  const double late = amplitude_at(slice(samples, rate, 0.79, 0.81), rate, 1000);
  EXPECT_NEAR(early, 0.3 * std::exp(-0.5), 1e-4);
  EXPECT_NEAR(std::log(early / late) / 0.7, 5, 1e-3);
}

TEST(Partial, FollowsTheManualsFormulaForTenSeconds) {
  VoiceDef voice = tone_voice(10, {.ratio = 1.5f, .gain = 0.4f, .decay = 0.25f, .delay = 0.125f});
  voice.attack = 0.0625f;
  const auto rise = [](double x) { return (1 - std::cos(pi * std::clamp(x, 0.0, 1.0))) / 2; };
  Samples expected(std::size_t{10} * rate);
  for (std::size_t i = 0; i < expected.size(); ++i) {
    const double t = static_cast<double>(i) / rate;
    const double left = static_cast<double>(expected.size() - 1 - i) / rate;
    expected[i] =
        static_cast<float>(0.4 * std::exp(-0.25 * (t - 0.125)) * rise((t - 0.125) / 0.0625) *
                           rise(left / 0.006) * std::sin(2 * pi * 660 * t));
  }
  for_each_kernel(
      [&](bool) { EXPECT_LT(largest_difference(render_voice(voice), expected), 1e-5); });
}

TEST(Partial, GlidesEvenlyInPitch) {
  VoiceDef voice = tone_voice(2, {});
  voice.glide = 4;
  const Samples samples = render_voice(voice, {.pitch = 500});
  for (const double time : {0.1, 1.0, 1.9}) {
    const double measured = frequency(slice(samples, rate, time - 0.02, time + 0.02), rate);
    EXPECT_NEAR(measured / (500 * std::exp2(time)), 1, 1e-3) << time;
  }
}

TEST(Partial, SwingsByItsVibrato) {
  VoiceDef voice = tone_voice(1, {});
  voice.vibrato_hz = 2;
  voice.vibrato_cents = 100;
  const Samples samples = render_voice(voice, {.pitch = 2000});
  const auto cents_at = [&](double time) {
    return 1200 *
           std::log2(frequency(slice(samples, rate, time - 0.005, time + 0.005), rate) / 2000);
  };
  EXPECT_NEAR(cents_at(0.125), 100, 1);
  EXPECT_NEAR(cents_at(0.25), 0, 1);
  EXPECT_NEAR(cents_at(0.875), -100, 1);
}

TEST(Wave, HasTheHarmonicsOfItsFourierSeries) {
  for (const Wave wave : {Wave::triangle, Wave::square, Wave::saw}) {
    const Samples samples = render_voice(tone_voice(0.2f, {.gain = 0.3f, .wave = wave}), {200});
    for (const int k : {1, 2, 3, 4, 5, 50, 99}) {
      const double expected = wave == Wave::saw      ? 2 / (pi * k)
                              : k % 2 == 0           ? 0
                              : wave == Wave::square ? 4 / (pi * k)
                                                     : 8 / (pi * pi * k * k);
      EXPECT_NEAR(amplitude_at(slice(samples, rate, 0.05, 0.15), rate, 200 * k), 0.3 * expected,
                  1e-5)
          << static_cast<int>(wave) << " harmonic " << k;
    }
  }
}

TEST(Wave, IsTheSumOfItsHarmonicsAtEverySample) {
  for (const Wave wave : {Wave::triangle, Wave::square, Wave::saw}) {
    for (const double pitch : {41, 165, 330, 620, 1250, 1400}) {
      const int first = 1000;
      Samples expected(1100);
      for (int k = 1; k <= 128; k += wave == Wave::saw ? 1 : 2) {
        const double fade = std::clamp((0.5 - k * pitch / rate) / 0.04, 0.0, 1.0);
        const double size = wave == Wave::saw      ? 2 / (pi * k)
                            : wave == Wave::square ? 4 / (pi * k)
                                                   : (k % 4 == 1 ? 8 : -8) / (pi * pi * k * k);
        for (int i = 0; i < 1100 && fade > 0; ++i) {
          const double turns = k * pitch * (first + i) / rate;
          expected[i] += static_cast<float>(0.35 * fade * size * std::sin(2 * pi * turns));
        }
      }
      for_each_kernel([&](bool) {
        const Samples samples = render_voice(tone_voice(0.06f, {.gain = 0.35f, .wave = wave}),
                                             {.pitch = static_cast<float>(pitch)});
        EXPECT_LT(largest_difference(std::span{samples}.subspan(first, 1100), expected), 3e-5)
            << static_cast<int>(wave) << " at " << pitch;
      });
    }
  }
}

TEST(Wave, ATriangleHasStraightSides) {
  const VoiceDef voice = tone_voice(0.2f, {.gain = 0.4f, .wave = Wave::triangle});
  const Samples samples = render_voice(voice, {.pitch = 110.25f});
  for (int i = 0; i < 90; ++i) EXPECT_NEAR(samples[4000 + i], 0.004 * i, 2e-4);
}

TEST(Wave, AThreeKilohertzSawHasNoAliasWithinEightyDecibels) {
  for_each_kernel([](bool) {
    const Samples samples = render_voice(tone_voice(0.2f, {.wave = Wave::saw}), {.pitch = 3000});
    const auto steady = slice(samples, rate, 0.05, 0.15);
    const double fundamental = amplitude_at(steady, rate, 3000);
    EXPECT_GT(fundamental, 0.2);
    // At this rate every alias falls on a multiple of 300 Hz.
    for (int hz = 300; hz < rate / 2; hz += 300) {
      if (hz % 3000 == 0) continue;
      EXPECT_LT(amplitude_at(steady, rate, hz), 1e-4 * fundamental) << hz;
    }
  });
}

TEST(Wave, ASineThatGlidesPastTheNyquistFrequencyFadesAndStaysAway) {
  VoiceDef voice = tone_voice(1, {});
  voice.glide = 4;
  for_each_kernel([&](bool) {
    const Samples samples = render_voice(voice, {.pitch = 11025});
    EXPECT_NEAR(peak(slice(samples, rate, 0.3, 0.4)), 0.5, 0.01);
    EXPECT_LT(peak(slice(samples, rate, 0.495, 0.5)), 0.05);
    EXPECT_EQ(peak(slice(samples, rate, 0.5001, 1)), 0);
  });
}

}  // namespace
}  // namespace anima::testing
