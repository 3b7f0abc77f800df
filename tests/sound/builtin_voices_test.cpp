#include <anima/asset.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <string>

#include "listening.hpp"

namespace anima::testing {
namespace {

using detail::render_voice;

constexpr int rate = 44100;
constexpr std::array family_voices{"pop",  "tone", "pluck",  "bell",    "glass",
                                   "wood", "drip", "breath", "crackle", "shimmer"};
constexpr std::array game_voices{"coin", "jump", "hit", "blast", "click", "footstep"};
/// Each with its input.
constexpr std::array<std::array<const char*, 2>, 6> held_voices{{{"engine", "rpm"},
                                                                 {"wind", "strength"},
                                                                 {"rain", "amount"},
                                                                 {"fire", "size"},
                                                                 {"charge", "level"},
                                                                 {"beam", "power"}}};

const Library& builtin() {
  static const Library library = builtin_library();
  return library;
}

Samples sound_of(std::string_view name) { return render_voice(builtin().voice(name)); }

double pitch_between(const Samples& samples, double from, double to) {
  return spectrum(slice(samples, rate, from, to), rate).strongest();
}

double brightness_between(const Samples& samples, double from, double to) {
  return spectrum(slice(samples, rate, from, to), rate).centroid();
}

/// The time by which that share of the energy has been heard.
double time_to(const Samples& samples, double share) {
  double left = share * rms(samples) * rms(samples) * static_cast<double>(samples.size());
  std::size_t i = 0;
  for (; left > 0; ++i) left -= samples[i] * samples[i];
  return static_cast<double>(i) / rate;
}

/// Measures that an ear goes by: attack, length, brightness, noisiness, and rise or fall.
std::array<double, 5> character(const Samples& samples) {
  const Spectrum whole = spectrum(samples, rate);
  const double length = time_to(samples, 0.9);
  // Attacks shorter than about 20 ms all sound sudden.
  return {0.02 + time_to(samples, 0.05), length, whole.centroid(), std::sqrt(whole.width()),
          brightness_between(samples, length, 10) / brightness_between(samples, 0, length)};
}

TEST(BuiltInVoices, AreWellBehavedAtEveryPitchSeedAndRate) {
  ASSERT_EQ(builtin().voices().size(),
            family_voices.size() + game_voices.size() + held_voices.size());
  for (const Voice voice : builtin().voices()) {
    if (voice.holds()) continue;
    std::vector<double> peaks;
    for (const float pitch : {110.f, 220.f, 440.f, 880.f, 1760.f}) {
      for (const int each_rate : {22050, 44100, 48000, 96000}) {
        for (const std::uint32_t seed : {0u, 1u, 77u}) {
          SCOPED_TRACE(::testing::Message()
                       << voice.name() << " " << pitch << " " << each_rate << " " << seed);
          const Samples samples = render_voice(voice, {pitch, each_rate, seed});
          peaks.push_back(peak(samples));
          ASSERT_GT(peaks.back(), 0.1);
          ASSERT_LE(peaks.back(), 0.5);
          ASSERT_EQ(samples.front(), 0);
          ASSERT_EQ(samples.back(), 0);
          ASSERT_LT(std::abs(mean(samples)), 0.005);
        }
      }
    }
    const auto [least, most] = std::minmax_element(peaks.begin(), peaks.end());
    EXPECT_LT(*most, 3 * *least) << voice.name();
  }
}

TEST(BuiltInVoices, HaveDiedAwayBeforeTheyEnd) {
  for (const Voice voice : builtin().voices()) {
    if (voice.holds()) continue;
    const Samples samples = render_voice(voice);
    const double end = voice.duration().seconds();
    EXPECT_LT(peak(slice(samples, rate, end - 0.012, end)), 0.04 * peak(samples)) << voice.name();
  }
}

TEST(FamilyVoices, EachPairDiffersByHalfAgainInTwoMeasures) {
  std::map<std::string, std::array<double, 5>> heard;
  for (const char* name : family_voices) {
    const auto measures = character(sound_of(name));
    for (const auto& [other, others] : heard) {
      int differences = 0;
      for (std::size_t i = 0; i < measures.size(); ++i) {
        differences += std::abs(std::log(measures[i] / others[i])) > std::log(1.5) ? 1 : 0;
      }
      EXPECT_GE(differences, 2) << name << ::testing::PrintToString(measures) << " and " << other
                                << ::testing::PrintToString(others);
    }
    heard[name] = measures;
  }
}

TEST(FamilyVoices, ThatHaveANoteSoundThePitchOrAnOctaveOfIt) {
  for (const char* name : {"pop", "tone", "pluck", "bell", "glass", "wood", "drip", "shimmer"}) {
    const double octaves = std::log2(pitch_between(sound_of(name), 0, 10) / 440);
    EXPECT_NEAR(1200 * (octaves - std::round(octaves)), 0, 35) << name;
  }
}

TEST(GameVoices, ACoinStepsUpAFifth) {
  const Samples coin = sound_of("coin");
  EXPECT_NEAR(pitch_between(coin, 0.1, 0.4) / pitch_between(coin, 0, 0.07), 1.5, 0.02);
}

TEST(GameVoices, AJumpRisesByAnOctaveWhileItIsHeard) {
  const Samples jump = sound_of("jump");
  EXPECT_GT(pitch_between(jump, 0.18, 0.22), 2 * pitch_between(jump, 0, 0.04));
  EXPECT_GT(peak(slice(jump, rate, 0.18, 0.22)), 0.1 * peak(jump));
}

TEST(GameVoices, AHitIsBriefAndABlastIsLongAndBothAreNoisyAndSink) {
  EXPECT_LT(time_to(sound_of("hit"), 0.9), 0.06);
  EXPECT_GT(time_to(sound_of("blast"), 0.9), 0.25);
  for (const char* name : {"hit", "blast"}) {
    const Samples samples = sound_of(name);
    const double length = time_to(samples, 0.99);
    EXPECT_GT(spectrum(samples, rate).width(), 500) << name;
    EXPECT_LT(2 * brightness_between(samples, length, 10), brightness_between(samples, 0, length))
        << name;
  }
}

TEST(GameVoices, AClickIsBrightAndOverInTenMilliseconds) {
  const Samples click = sound_of("click");
  EXPECT_LT(time_to(click, 0.95), 0.01);
  EXPECT_GT(brightness_between(click, 0, 10), 1500);
}

Samples held_sound(std::string_view name, std::string_view input, float value, float pitch = 440) {
  const std::array moves{detail::InputMove{0, input, value}};
  return render_voice(builtin().voice(name), {.pitch = pitch, .hold = 1.5, .moves = moves});
}

TEST(HeldVoices, GrowLouderAndBrighterWithTheirInputs) {
  for (const auto& [name, input] : held_voices) {
    SCOPED_TRACE(name);
    ASSERT_TRUE(builtin().voice(name).holds());
    const Samples low = held_sound(name, input, 0);
    const Samples high = held_sound(name, input, 1);
    EXPECT_GT(rms(slice(low, rate, 1, 1.5)), 0.005);
    EXPECT_GT(rms(high), 1.2 * rms(low));
    // Rain and fire gain a low roar under their drops and ticks.
    if (std::string_view{name} != "rain" && std::string_view{name} != "fire") {
      EXPECT_GT(brightness_between(high, 0.5, 1.5), 1.3 * brightness_between(low, 0.5, 1.5));
    }
    for (const Samples& samples :
         {high, held_sound(name, input, 1, 110), held_sound(name, input, 1, 1760)}) {
      EXPECT_GT(peak(samples), 0.15);
      // At 0.5 it would be leaning on the guard.
      EXPECT_LT(peak(samples), 0.49);
      EXPECT_EQ(samples.front(), 0);
      EXPECT_LT(std::abs(samples.back()), 1e-5);
      EXPECT_LT(std::abs(mean(samples)), 0.005);
    }
  }
}

TEST(HeldVoices, AnEngineFiresFromThirtyThreeToTwoHundredTimesASecond) {
  EXPECT_NEAR(pitch_between(held_sound("engine", "rpm", 0), 0.2, 1.5), 33, 1);
  EXPECT_NEAR(pitch_between(held_sound("engine", "rpm", 1), 0.2, 1.5), 200, 2);
}

TEST(HeldVoices, AChargeClimbsTwoOctaves) {
  EXPECT_NEAR(pitch_between(held_sound("charge", "level", 0), 0.2, 1.5), 220, 1);
  EXPECT_NEAR(pitch_between(held_sound("charge", "level", 1), 0.2, 1.5), 880, 1);
}

}  // namespace
}  // namespace anima::testing
