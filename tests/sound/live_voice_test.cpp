// Voices that hold, and whose numbers follow inputs and LFOs.

#include <anima/asset.hpp>
#include <anima/sound/mixer.hpp>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <string>

#include "listening.hpp"
#include "support/kernels.hpp"

namespace anima::testing {
namespace {

using namespace std::chrono_literals;
using detail::InputMove;
using detail::render_voice;
using ::testing::HasSubstr;

constexpr int rate = 48000;

/// The voice with one input at `value`, held for `hold` seconds.
Samples held_at(const WrittenVoice& voice, float value, double hold = 0.5, float pitch = 440) {
  const std::array moves{InputMove{0, "x", value}};
  return render_voice(voice, {.pitch = pitch, .sample_rate = rate, .hold = hold, .moves = moves});
}

std::string error_of(const std::string& keys) {
  const Result<Library> library = parse_library("[[voice]]\nname = 'v'\n" + keys);
  return library ? "" : library.error().message();
}

TEST(LiveVoice, HoldsUntilItIsReleasedAndThenDiesAwayOnTime) {
  const WrittenVoice voice{"hold = true\nrelease = 0.2\npartial = [{ gain = 0.4 }]"};
  EXPECT_TRUE(Voice{voice}.holds());
  Mixer mixer;
  const Sound sound = mixer.play(voice, {.pitch = 100});
  Samples heard = listen(mixer, 12 * rate + 120).left;
  EXPECT_NEAR(amplitude_at(slice(heard, rate, 11.5, 12), rate, 100), 0.4, 1e-4);
  mixer.release(sound);
  append(heard, listen(mixer, 9000).left);
  EXPECT_TRUE(mixer.playing(sound));
  append(heard, listen(mixer, 800).left);
  EXPECT_FALSE(mixer.playing(sound));
  EXPECT_EQ(mixer.sounding(), 0);
  EXPECT_NEAR(peak(slice(heard, rate, 12.1, 12.106)), 0.2, 0.02);
  EXPECT_EQ(heard.back(), 0);
  EXPECT_LT(largest_kink(slice(heard, rate, 0.1, 13)), 1.05 * kink_of_sine(0.4, 100, rate));
}

TEST(LiveVoice, SoundsLikeTheSameVoiceWithoutInputs) {
  const std::string keys = R"(
    duration = 0.5
    attack = 0.02
    glide = 1.5
    vibrato = [6, 30]
    partial = [{ decay = 3 }, { ratio = 1.5, gain = 0.5, detune = 7, delay = 0.1, wave = "saw" }]
    noise = { gain = 0.3, ratio = 3, q = 2, decay = 5 }
  )";
  const WrittenVoice plain{keys};
  const WrittenVoice live{keys + "inputs = { unused = 0 }"};
  for_each_kernel([&](bool) {
    EXPECT_LT(largest_difference(render_voice(live, {.seed = 4}), render_voice(plain, {.seed = 4})),
              1e-4);
  });
}

TEST(LiveVoice, StaysLevelAndInTuneForAnHour) {
  const WrittenVoice voice{R"(
    hold = true
    lfo = [{ name = "sway", rate = 2 }]
    partial = [{ gain = "0.1 + 0.2 * sway" }]
    noise = { gain = 0.1, ratio = 20, q = 4 }
  )"};
  constexpr int low_rate = 8000;
  constexpr int seconds_held = ANIMA_SECONDS_HELD;
  Mixer mixer{{.sample_rate = low_rate, .voices = 1}};
  mixer.play(voice, {.pitch = 125});
  listen(mixer, low_rate);
  const Samples first = listen(mixer, 4 * low_rate).left;
  Samples second(2 * low_rate);
  for (int i = 5; i < seconds_held; ++i) mixer.render(second);
  const Samples last = listen(mixer, 4 * low_rate).left;
  EXPECT_NEAR(rms(last) / rms(first), 1, 0.01);
  EXPECT_NEAR(spectrum(last, low_rate).share_between(1000, 4000),
              spectrum(first, low_rate).share_between(1000, 4000), 0.01);
  // Whole seconds are whole cycles of the tone and of its LFO, so those two cancel.
  Samples noises(first.size());
  std::ranges::transform(first, last, noises.begin(), std::minus{});
  for (const double hz : {123, 125, 127}) EXPECT_LT(amplitude_at(noises, low_rate, hz), 1e-4) << hz;
  EXPECT_NEAR(amplitude_at(last, low_rate, 125), 0.2, 1e-3);
  EXPECT_NEAR(amplitude_at(last, low_rate, 127), 0.05, 1e-3);
}

TEST(LiveVoice, FollowsAnInputToThePitchThatItAsksForWithoutAStep) {
  const WrittenVoice voice{R"(
    hold = true
    inputs = { rpm = 0.25 }
    partial = [{ ratio = "1 + 2 * rpm", gain = "0.1 + 0.3 * rpm" }]
  )"};
  for_each_kernel([&](bool) {
    Mixer mixer;
    const Sound sound = mixer.play(voice, {.pitch = 100});
    Samples heard = listen(mixer, rate / 2).left;
    ASSERT_TRUE(mixer.set(sound, "RPM", 7, 200ms));
    append(heard, listen(mixer, rate).left);
    EXPECT_NEAR(spectrum(slice(heard, rate, 0, 0.5), rate).strongest(), 150, 2);
    EXPECT_NEAR(frequency(slice(heard, rate, 0.58, 0.62), rate), 225, 3);
    EXPECT_NEAR(spectrum(slice(heard, rate, 0.75, 1.5), rate).strongest(), 300, 2);
    EXPECT_NEAR(peak(slice(heard, rate, 0.75, 1.5)), 0.4, 1e-3);
    EXPECT_LT(largest_kink(heard), 1.1 * kink_of_sine(0.4, 300, rate));
  });
}

TEST(LiveVoice, SmoothsAnExpressionThatJumps) {
  const WrittenVoice voice{"hold = true\ninputs = { x = 0 }\npartial = [{ gain = 'x > 0.5' }]"};
  const std::array moves{InputMove{0.1, "x", 1}, InputMove{0.2, "x", 0}};
  const Samples heard =
      render_voice(voice, {.pitch = 20, .sample_rate = 384'000, .hold = 0.3, .moves = moves});
  EXPECT_GT(peak(heard), 0.49);
  EXPECT_LT(largest_step(heard), 0.5 / (0.003 * 384'000));
}

TEST(LiveVoice, IsScaledOnceForItsLoudestSetting) {
  // It is loudest in the middle, at 4.
  const WrittenVoice voice{
      "hold = true\ninputs = { x = 0 }\npartial = [{ gain = '1 + 12 * x * (1 - x)' }]"};
  EXPECT_NEAR(peak(held_at(voice, 0.5f)), 0.5, 1e-3);
  EXPECT_NEAR(peak(held_at(voice, 0)), 0.125, 1e-3);
  const WrittenVoice product{R"toml(
    hold = true
    inputs = { x = 0, a = 1, b = 0, c = 1 }
    partial = [{ gain = "8 * x * a * (1 - b) * c" }]
  )toml"};
  EXPECT_NEAR(peak(held_at(product, 0.5f)), 0.25, 1e-3);
}

TEST(LiveVoice, StaysUnderTheCeilingWhereTheLoaderSawNothingLoud) {
  const WrittenVoice voice{R"(
    hold = true
    inputs = { x = 0 }
    partial = [{ gain = "abs(x - 0.53) < 0.01 ? 100 : 0.1" }, { ratio = "1 / x", gain = 'sqrt(-1 - x)' }]
  )"};
  EXPECT_NEAR(peak(held_at(voice, 0)), 0.1, 1e-3);
  const Samples loud = held_at(voice, 0.53f);
  EXPECT_LE(peak(loud), 0.5);
  // It is turned down, and not clipped.
  EXPECT_NEAR(amplitude_at(slice(loud, rate, 0.1, 0.5), rate, 440), 0.5, 2e-3);
  EXPECT_LT(amplitude_at(slice(loud, rate, 0.1, 0.5), rate, 1320), 1e-3);
}

TEST(LiveVoice, FiltersAsTwoPolesDo) {
  struct Case {
    const char* kind;
    /// At half the cutoff, at the cutoff and at twice it, for a q of 2.
    std::array<double, 3> passed;
  };
  for (const Case& each :
       {Case{"lowpass", {1.2649, 2, 0.3162}}, Case{"bandpass", {0.3162, 1, 0.3162}},
        Case{"highpass", {0.3162, 2, 1.2649}}}) {
    const WrittenVoice voice{
        "hold = true\ninputs = { x = 0 }\n"
        "partial = [{ gain = 0.05 }, { ratio = 2, gain = 0.05 }, { ratio = 4, gain = 0.05 }]\n"
        "filter = { ratio = '1 + 2 * x', q = 2, kind = '" +
        std::string(each.kind) + "' }"};
    const Samples heard = held_at(voice, 0.5f, 0.5, 100);
    for (std::size_t i = 0; i < 3; ++i) {
      EXPECT_NEAR(amplitude_at(slice(heard, rate, 0.2, 0.5), rate, 100 << i) / 0.05, each.passed[i],
                  2e-3)
          << each.kind << i;
    }
  }
}

TEST(LiveVoice, HasAFilterThatNoSweepBlowsUp) {
  const std::string keys = R"(
    hold = true
    inputs = { x = 0 }
    lfo = [{ name = "a", rate = 40 }, { name = "b", rate = 31, wave = "drift" }]
    partial = [{ wave = "square" }]
    noise = { q = 0.25 }
    [voice.filter]
    ratio = 'a > 0.5 ? 1e9 * x : 1 / (b - 0.5)'
    q = "b > 0.3 ? 1e9 : -1"
  )";
  for (const char* kind : {"kind = 'lowpass'", "kind = 'bandpass'", "kind = 'highpass'"}) {
    const WrittenVoice voice{keys + kind};
    for (const float pitch : {20.f, 440.f, 20'000.f}) {
      const Samples heard = held_at(voice, 1, 0.3, pitch);
      EXPECT_LE(peak(heard), 0.5) << kind << pitch;
      EXPECT_GT(peak(slice(heard, rate, 0.2, 0.3)), 1e-4) << kind << pitch;
    }
  }
}

TEST(LiveVoice, DriftsSmoothlyAndDifferentlyForEachSeed) {
  const WrittenVoice voice{R"(
    hold = true
    lfo = [{ name = "Gust", rate = 8, wave = "drift" }]
    partial = [{ ratio = "1 + gust", gain = 0.4 }]
  )"};
  const Samples heard = render_voice(voice, {.pitch = 400, .sample_rate = rate});
  const Spectrum spread = spectrum(heard, rate);
  EXPECT_GT(spread.share_between(390, 810), 0.999);
  EXPECT_GT(spread.width(), 150);
  EXPECT_LT(largest_kink(heard), 1.01 * kink_of_sine(0.4, 800, rate));
  EXPECT_GT(largest_difference(heard, render_voice(voice, {400, rate, 1})), 0.5);
}

TEST(LiveVoice, CracklesAsOftenAsItsExpressionSays) {
  const WrittenVoice voice{
      "hold = true\ninputs = { x = 0 }\nband = [{ ratio = 8, q = 1, grains = '40 * x' }]"};
  const auto crackles = [&](float value) {
    int count = 0;
    int quiet = rate;
    for (const float sample : held_at(voice, value, 1.9)) {
      count += sample != 0 && quiet > 1 ? 1 : 0;
      quiet = sample == 0 ? quiet + 1 : 0;
    }
    return count;
  };
  EXPECT_EQ(crackles(0), 0);
  EXPECT_NEAR(crackles(0.25f), 20, 1);
  EXPECT_NEAR(crackles(1), 80, 2);
}

TEST(LiveVoice, GlidesForItsDurationAndThenStays) {
  const WrittenVoice voice{"hold = true\nduration = 0.2\nglide = 2\npartial = [{ delay = 0.3 }]"};
  const Samples heard = held_at(voice, 0, 1);
  EXPECT_EQ(peak(slice(heard, rate, 0, 0.299)), 0);
  EXPECT_NEAR(frequency(slice(heard, rate, 0.31, 1), rate), 880, 0.05);
  EXPECT_NEAR(peak(heard), 0.5, 1e-3);
}

TEST(LiveVoice, SaysWhatIsWrongWithItsFile) {
  const std::string held = "hold = true\npartial = [{}]\n";
  std::string many = "hold = true\n";
  for (int i = 0; i < 33; ++i) many += "[[voice.partial]]\n";
  std::string sum = "x";
  for (int i = 0; i < 300; ++i) sum += "+x";
  const std::vector<std::array<std::string, 2>> cases{
      {"partial = [{}]", "duration"},
      {held + "glide = 2", "needs \"duration\""},
      {held + "release = 11", "\"release\""},
      {held + "limit = 0", "\"limit\""},
      {held + "inputs = { rpm = 2 }", "from 0 to 1"},
      {held + "inputs = ['rpm']", "inputs = { rpm = 0 }"},
      {held + "inputs = { max = 0 }", "expressions have already"},
      {held + "inputs = { 2x = 0 }", "cannot hold"},
      {held + "inputs = { a=0, b=0, c=0, d=0, e=0, f=0, g=0, h=0, j=0 }", "limit of 8 inputs"},
      {held + "inputs = { rpm = 0 }\nnoise = { gain = 'rmp' }", "did you mean \"rpm\""},
      {held + "noise = { gain = 'rpm' }", "list it in \"inputs\""},
      {held + "inputs = { rpm = 0 }\nlfo = [{ name = 'RPM' }]", "duplicate name"},
      {held + "lfo = [{ name = 'a' }, { name = 'b', rate = 'a' }]", "unknown input \"a\""},
      {held + "lfo = [{ rate = 2 }]", "\"name\""},
      {held + "filter = { kind = 'lowpas' }", "\"lowpass\""},
      {held + "filter = { q = 21 }", "from 0.5 to 20"},
      {held + "vary = { pitch = [1.1, 0.9] }", "lower first"},
      {held + "inputs = { x = 0 }\nnoise = { q = '" + sum + "', gain = '" + sum + "' }",
       "1,024 steps"},
      {"hold = true\ninputs = { x = 0 }\npartial = [{ gain = '-x' }]", "at any setting"},
      {many, "limit of 32 partials"},
  };
  for (const auto& [keys, message] : cases) EXPECT_THAT(error_of(keys), HasSubstr(message)) << keys;
}

}  // namespace
}  // namespace anima::testing
