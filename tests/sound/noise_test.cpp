#include <gtest/gtest.h>

#include <cmath>

#include "listening.hpp"

namespace anima::testing {
namespace {

using detail::render_voice;
using detail::VoiceDef;

constexpr int rate = 22050;

TEST(Noise, SitsWhereItWasPutAndIsAsWideAsItsQ) {
  for (const float pitch : {220.f, 1000.f}) {
    for (const float q : {2.f, 12.f}) {
      const Samples samples = render_voice(noise_voice(5, {.ratio = 3, .q = q}), {pitch, rate});
      const Spectrum heard = spectrum(samples, rate);
      const double centre = 3 * pitch;
      const double width = centre / q;
      EXPECT_NEAR(heard.centroid(), centre, 0.1 * width);
      // A bell curve has 76% of its area between its half-power points.
      EXPECT_NEAR(heard.share_between(centre - width / 2, centre + width / 2), 0.76, 0.06);
      EXPECT_GT(heard.share_between(centre - 2 * width, centre + 2 * width), 0.999);
    }
  }
}

TEST(Noise, HasThePowerOfASineOfItsGainAtEveryPitchQAndRate) {
  for (const int each_rate : {8000, 22050, 96000}) {
    for (const float pitch : {110.f, 440.f, 1760.f}) {
      for (const float q : {0.5f, 4.f, 20.f}) {
        const VoiceDef voice = noise_voice(6, {.gain = 0.2f, .ratio = 5, .q = q});
        EXPECT_NEAR(rms(render_voice(voice, {pitch, each_rate})) / (0.2 / std::sqrt(2)), 1, 0.07)
            << each_rate << " " << pitch << " " << q;
      }
    }
  }
}

TEST(Noise, IsHeldUnderTheNyquistFrequency) {
  const Spectrum heard = spectrum(render_voice(noise_voice(2, {.q = 1}), {15000, rate}), rate);
  EXPECT_NEAR(heard.centroid(), 0.4 * rate, 50);
  EXPECT_LT(heard.share_between(0.495 * rate, rate), 1e-4);
}

TEST(Noise, FollowsTheGlideAndItsDecay) {
  VoiceDef voice = noise_voice(2, {.gain = 0.3f, .q = 4, .decay = 1});
  voice.glide = 4;
  const Samples samples = render_voice(voice, {1500, rate});
  const auto early = slice(samples, rate, 0.4, 0.6);
  const auto late = slice(samples, rate, 1.4, 1.6);
  EXPECT_NEAR(spectrum(late, rate).centroid() / spectrum(early, rate).centroid(), 2, 0.08);
  EXPECT_NEAR(std::log(rms(early) / rms(late)), 1, 0.12);
}

TEST(Noise, IsFixedByItsSeed) {
  const VoiceDef voice = noise_voice(0.2f, {});
  EXPECT_EQ(render_voice(voice, {.seed = 7}), render_voice(voice, {.seed = 7}));
  EXPECT_GT(largest_difference(render_voice(voice, {.seed = 7}), render_voice(voice, {.seed = 8})),
            0.3);
}

TEST(Noise, CracklesAsOftenAsItsGrainsSay) {
  const Samples samples = render_voice(noise_voice(4, {.ratio = 5, .grains = 25}));
  int crackles = 0;
  for (std::size_t i = 2; i < samples.size(); ++i) {
    crackles += samples[i - 2] == 0 && samples[i - 1] == 0 && samples[i] != 0 ? 1 : 0;
  }
  // The first has no silence before it.
  EXPECT_NEAR(crackles, 99, 1);
}

}  // namespace
}  // namespace anima::testing
