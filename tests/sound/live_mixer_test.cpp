// Changing sounds as they play, buses and limits.

#include <anima/anima.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numbers>
#include <string>

#include "live_listening.hpp"
#include "support/allocations.hpp"
#include "support/kernels.hpp"

namespace anima::testing {
namespace {

using namespace std::chrono_literals;

constexpr float nan = std::numeric_limits<float>::quiet_NaN();
constexpr float infinity = std::numeric_limits<float>::infinity();

constexpr const char* busy_voice = R"(
  hold = true
  inputs = { x = 0.2 }
  lfo = [{ name = "sway", rate = "3 + 9 * x", wave = "drift" }]
  partial = [{ ratio = "1 + x", wave = "saw" }, { ratio = 2.5, gain = "sway" }]
  noise = { ratio = "2 + 3 * sway", grains = "200 * x" }
  filter = { ratio = "2 + 5 * x", q = 3 }
)";

constexpr const char* chime = R"(
  duration = 2
  partial = [{ decay = 1 }, { ratio = 2.76, gain = 0.5, decay = 9 }, { ratio = 5.4, gain = 0.2 }]
  noise = { gain = 0.4, ratio = 3, decay = 2 }
)";

TEST(SetSound, MovesGainAndPanEvenlyWithoutAStep) {
  for (const char* keys : {held_sine, long_sine}) {
    const WrittenVoice voice{keys};
    for_each_kernel([&](bool) {
      Mixer mixer;
      const Sound sound = mixer.play(voice, {.pitch = 500});
      Stereo heard = listen(mixer, 4800 + 24);
      ASSERT_TRUE(mixer.set(sound, {.gain = 0.5f, .over = 200ms}));
      append(heard, listen(mixer, 14400));
      ASSERT_TRUE(mixer.set(sound, {.pan = 1}));
      append(heard, listen(mixer, 4800));
      EXPECT_NEAR(level_at(heard.left, 0.2, 500), 0.3, 3e-3);
      EXPECT_NEAR(level_at(heard.left, 0.35, 500), 0.2, 1e-4);
      EXPECT_GT(peak(slice(heard.left, rate, 0.405, 0.407)), 0.05);
      EXPECT_EQ(peak(slice(heard.left, rate, 0.415, 1)), 0);
      EXPECT_NEAR(level_at(heard.right, 0.45, 500), 0.2, 1e-4);
      EXPECT_LT(largest_kink(heard.left), 1.05 * kink_of_sine(0.4, 500, rate));
    });
  }
}

TEST(SetSound, GlidesToThePitchEvenlyInOctavesWithoutAStep) {
  for (const char* keys : {held_sine, long_sine}) {
    const WrittenVoice voice{keys};
    for_each_kernel([&](bool) {
      for (const double over : {0.0, 0.2, 1.0}) {
        Mixer mixer;
        const Sound sound = mixer.play(voice, {.pitch = 300});
        Samples heard = listen(mixer, 5120).left;
        ASSERT_TRUE(mixer.set(sound, {.pitch = 600, .over = seconds(over)}));
        append(heard, listen(mixer, 72000).left);
        const double middle = 5120.0 / rate + over / 2;
        if (over > 0) {
          EXPECT_NEAR(frequency(slice(heard, rate, middle - 0.01, middle + 0.01), rate), 424.3, 2);
        }
        EXPECT_NEAR(spectrum(slice(heard, rate, 1.15, 1.6), rate).strongest(), 600, 2);
        EXPECT_NEAR(frequency(slice(heard, rate, 1.15, 1.6), rate), 600, 0.01);
        EXPECT_LT(largest_kink(heard), 1.02 * kink_of_sine(0.4, 600, rate)) << over;
      }
    });
  }
}

TEST(SetSound, GlidesSlowlyWithinAFewThousandthsOfATrueSweep) {
  const WrittenVoice voice{long_sine};
  for_each_kernel([&](bool) {
    Mixer mixer;
    // Two octaves a second is near the fastest glide that is made of flat steps.
    mixer.set(mixer.play(voice, {.pitch = 500}), {.pitch = 1000, .over = frames(24064, rate)});
    const Samples heard = listen(mixer, 24064).left;
    const double growth = std::numbers::ln2 / 24064;
    for (std::size_t i = 240; i < heard.size(); ++i) {
      const double turns = 500.0 / rate * std::expm1(growth * static_cast<double>(i)) / growth;
      ASSERT_NEAR(heard[i], 0.4 * std::sin(2 * std::numbers::pi * turns), 5e-3) << i;
    }
  });
}

TEST(SetSound, TakesEffectAtOnceBeforeTheSoundHasBegun) {
  for (const char* keys : {held_sine, long_sine}) {
    const WrittenVoice voice{keys};
    Mixer changed;
    changed.set(changed.play(voice, {.delay = 3ms}), {.gain = 0.5f, .pitch = 330, .pan = 0.5f});
    Mixer played;
    played.play(voice, {.pitch = 330, .gain = 0.5f, .pan = 0.5f, .delay = 3ms});
    EXPECT_LT(largest_difference(listen(changed, 4800).left, listen(played, 4800).left), 1e-5);
  }
}

/// Uses every kind of change, at frames that are no multiple of a chunk.
Stereo perform(Voice held, Voice struck, std::size_t block) {
  Mixer mixer;
  mixer.add_bus("music");
  mixer.duck("music", "main", {.attack = 10ms, .release = 20ms});
  const Sound drone = mixer.play(held, {.pitch = 110, .delay = 1ms, .bus = "music"});
  const Sound bell = mixer.play(struck, {.gain = 0.7f, .delay = 9ms});
  Stereo heard = listen(mixer, 1001, block);
  mixer.set(drone, "x", 1, 30ms);
  mixer.set(bell, {.gain = 0.2f, .pan = -0.6f, .over = 40ms});
  append(heard, listen(mixer, 1234, block));
  mixer.set(drone, {.gain = 0.6f, .pitch = 170, .pan = 0.8f, .over = 15ms});
  mixer.set(bell, {.pitch = 450, .over = 50ms});
  mixer.set_bus("music", {.gain = 0.7f, .over = 20ms});
  append(heard, listen(mixer, 3003, block));
  mixer.set_bus("music", {.pause = true});
  mixer.set(bell, {.gain = 0.9f, .pitch = 800, .over = 30ms});
  append(heard, listen(mixer, 777, block));
  mixer.set_bus("music", {.pause = false});
  mixer.stop(bell);
  append(heard, listen(mixer, 3999, block));
  mixer.release(drone);
  append(heard, listen(mixer, 5200, block));
  EXPECT_EQ(mixer.sounding(), 0);
  return heard;
}

TEST(SetSound, GivesTheSameSamplesAtAnyBlockSizeAndWithAnyKernels) {
  const WrittenVoice held{busy_voice};
  const WrittenVoice struck{chime};
  const Stereo best = perform(held, struck, 256);
  EXPECT_GT(rms(best.left), 0.02);
  for_each_kernel([&](bool) {
    const Stereo expected = perform(held, struck, 256);
    EXPECT_LT(largest_difference(expected.left, best.left), 1e-4);
    for (const std::size_t block : {1, 37, 128, 441, 5000}) {
      const Stereo heard = perform(held, struck, block);
      EXPECT_LT(largest_difference(heard.left, expected.left), 1e-5) << block;
      EXPECT_LT(largest_difference(heard.right, expected.right), 1e-5) << block;
    }
  });
}

TEST(SetSound, GlidesAnyVoiceAsThePlainKernelsDo) {
  struct Case {
    const char* keys;
    float from, to;
  };
  const std::array cases{
      // One loud sine shows the most error, above all where a vector is nearly whole turns of it.
      Case{"partial = [{}]", 2900, 3100}, Case{"partial = [{}]", 20, 40},
      Case{"partial = [{}]", 20'000, 17'900},
      // These cross the Nyquist frequency, and the pace at which noise leaves the bank.
      Case{"partial = [{ ratio = 2 }, { ratio = 2.3 }]\nnoise = { ratio = 0.2, q = 1.5 }", 9000,
           12'500},
      Case{"partial = [{ ratio = 2 }, { ratio = 2.3 }]\nnoise = { ratio = 0.2, q = 1.5 }", 12'500,
           9000},
      Case{"partial = [{ decay = 900 }, { delay = 0.2, decay = 50 }, { ratio = 3, wave = 'square' "
           "}]\n"
           "noise = { ratio = 4, q = 30, decay = 40 }",
           200, 300},
      Case{"partial = [{}, { ratio = 2 }, { ratio = 3 }, { ratio = 4 }, { ratio = 5 }, { ratio = 6 "
           "}, "
           "{ ratio = 7 }, { ratio = 8 }, { ratio = 9, detune = 5 }]\nnoise = { grains = 99 }",
           500, 400},
      Case{"vibrato = [5, 20]\npartial = [{}]\nnoise = {}", 500, 400}};
  for (const Case& each : cases) {
    const WrittenVoice voice{std::string("duration = 0.9\n") + each.keys};
    Stereo plain;
    for_each_kernel([&](bool is_plain) {
      Mixer mixer{{.voices = 1}};
      const Sound sound = mixer.play(voice, {.pitch = each.from, .delay = 1ms});
      Stereo heard = listen(mixer, 1000);
      mixer.set(sound, {.gain = 1.5f, .pitch = each.to, .pan = 0.7f, .over = 750ms});
      append(heard, listen(mixer, 43'000, 1000));
      if (is_plain) plain = heard;
      EXPECT_LT(largest_difference(heard.left, plain.left), 1e-4) << each.keys << each.from;
      EXPECT_LT(largest_difference(heard.right, plain.right), 1.5e-4) << each.keys << each.from;
    });
  }
}

TEST(SetSound, RefusesBadInputAndChangesNothing) {
  const WrittenVoice voice{busy_voice};
  Mixer mixer;
  Mixer untouched;
  const Sound sound = mixer.play(voice);
  untouched.play(voice);
  for (const float bad : {nan, infinity, -infinity}) {
    EXPECT_FALSE(mixer.set(sound, {.gain = bad, .pitch = 880}));
    EXPECT_FALSE(mixer.set(sound, {.gain = 2, .pitch = bad}));
    EXPECT_FALSE(mixer.set(sound, {.gain = 2, .pan = bad}));
    EXPECT_FALSE(mixer.set(sound, "x", bad));
    EXPECT_FALSE(mixer.set_bus("main", {.gain = bad, .mute = true}));
  }
  EXPECT_FALSE(mixer.set(sound, {.pitch = 0}));
  EXPECT_FALSE(mixer.set(sound, "y", 1));
  EXPECT_FALSE(mixer.set(sound, "sway", 1));
  EXPECT_FALSE(mixer.set(Sound{}, {.gain = 1}));
  EXPECT_FALSE(mixer.set_bus("music", {.mute = true}));
  EXPECT_FALSE(mixer.duck("main", "main"));
  EXPECT_FALSE(mixer.duck("main", "music"));
  EXPECT_FALSE(mixer.play(voice, {.bus = "music"}));
  EXPECT_EQ(listen(mixer, 2000).left, listen(untouched, 2000).left);
}

TEST(SetSound, StaysInsideFullScaleAtAnySetting) {
  for (const char* keys : {busy_voice, chime}) {
    const WrittenVoice voice{keys};
    Mixer mixer{{.sample_rate = 8000}};
    mixer.set_bus("main", {.gain = 1e30f});
    for (const float from : {1e-30f, 440.f, 1e30f}) {
      for (const float to : {1e-30f, 1e30f}) {
        const Sound sound = mixer.play(voice, {.pitch = from});
        listen(mixer, 200);
        EXPECT_TRUE(mixer.set(sound, {.gain = 1e30f, .pitch = to, .pan = -1e30f, .over = -1s}));
        EXPECT_LT(peak(listen(mixer, 400).left), 1);
        EXPECT_TRUE(mixer.set(sound, {.gain = -1, .pitch = 440, .over = Time::max()}));
        EXPECT_LT(peak(listen(mixer, 400).left), 1);
      }
    }
  }
}

TEST(SetSound, LosesNoReleaseOrStopToAFullQueue) {
  const WrittenVoice voice{held_sine};
  Mixer mixer{{.voices = 2}};
  const Sound released = mixer.play(voice);
  const Sound stopped = mixer.play(voice);
  listen(mixer, 1000);
  int taken = 0;
  while (mixer.set(released, {.gain = 0.5f})) ++taken;
  EXPECT_EQ(taken, 64);
  EXPECT_FALSE(mixer.set_bus("main", {.mute = true}));
  while (mixer.play(voice, {.delay = 1h})) {
  }
  mixer.release(released);
  mixer.stop(stopped);
  EXPECT_FALSE(mixer.playing(stopped));
  EXPECT_GT(peak(slice(listen(mixer, 2600).left, rate, 0.015, 0.02)), 0.1);
  EXPECT_EQ(mixer.sounding(), 0);
  EXPECT_TRUE(mixer.set_bus("main", {.mute = true}));
}

TEST(SetSound, TakesNoNoticeOfAStaleHandle) {
  const WrittenVoice voice{busy_voice};
  Mixer mixer{{.voices = 1}};
  const Sound stale = mixer.play(voice);
  mixer.stop(stale);
  for (int i = 0; i < 40; ++i) {
    const Sound fresh = mixer.play(voice);
    EXPECT_FALSE(mixer.playing(stale));
    EXPECT_FALSE(mixer.set(stale, {.gain = 0}));
    EXPECT_FALSE(mixer.set(stale, "x", 0));
    mixer.release(stale);
    listen(mixer, 5000);
    ASSERT_TRUE(mixer.playing(fresh));
  }
}

TEST(Release, CancelsASoundThatIsNotYetDueButLetsATapBeHeard) {
  const WrittenVoice voice{held_sine};
  Mixer mixer;
  mixer.release(mixer.play(voice, {.pan = -1, .delay = 20ms}));
  mixer.release(mixer.play(voice, {.pan = 1}));
  const Stereo heard = listen(mixer, 4800);
  EXPECT_EQ(peak(heard.left), 0);
  EXPECT_GT(peak(heard.right), 0.3);
  EXPECT_EQ(mixer.sounding(), 0);
}

TEST(Stealing, SparesASoundThatHoldsHoweverQuietItIs) {
  const WrittenVoice held{held_sine};
  const WrittenVoice struck{long_sine};
  Mixer mixer{{.voices = 2}};
  const Sound quiet = mixer.play(held, {.gain = 0.01f});
  const Sound loud = mixer.play(struck);
  listen(mixer, 500);
  mixer.play(struck);
  listen(mixer, 500);
  EXPECT_TRUE(mixer.playing(quiet));
  EXPECT_FALSE(mixer.playing(loud));
}

TEST(Limit, EndsTheOldestOfThatVoiceAlone) {
  const WrittenVoice limited{"duration = 1\nlimit = 2\npartial = [{ gain = 0.1 }]"};
  const WrittenVoice other{long_sine};
  Mixer mixer;
  mixer.play(other, {.pitch = 100, .gain = 0.25f});
  mixer.play(limited, {.pitch = 200, .delay = 20ms});
  mixer.play(limited, {.pitch = 300, .delay = 10ms});
  mixer.play(limited, {.pitch = 400, .delay = 30ms});
  const Samples heard = listen(mixer, 9600).left;
  EXPECT_EQ(mixer.sounding(), 3);
  for (const double hz : {100, 200, 300, 400}) {
    EXPECT_NEAR(amplitude_at(slice(heard, rate, 0.1, 0.2), rate, hz), hz == 300 ? 0 : 0.1, 1e-3);
  }
}

TEST(Bus, HasAGainAndAMuteOfItsOwn) {
  const WrittenVoice voice{held_sine};
  Mixer mixer;
  ASSERT_TRUE(mixer.add_bus("effects"));
  mixer.play(voice, {.pitch = 100, .pan = -1, .bus = "Effects"});
  mixer.play(voice, {.pitch = 100, .pan = 1});
  Stereo heard = listen(mixer, 4920);
  for (const BusChange& change : {BusChange{.gain = 0.5f}, {.mute = true}, {.mute = false}}) {
    ASSERT_TRUE(mixer.set_bus("effects", change));
    append(heard, listen(mixer, 4800));
  }
  EXPECT_NEAR(level_at(heard.left, 0.15, 100), 0.2, 1e-3);
  EXPECT_EQ(peak(slice(heard.left, rate, 0.213, 0.3)), 0);
  EXPECT_NEAR(level_at(heard.left, 0.35, 100), 0.2, 1e-3);
  EXPECT_NEAR(level_at(heard.right, 0.25, 100), 0.4, 1e-3);
  EXPECT_LT(largest_step(slice(heard.left, rate, 0.05, 1)), 1.05 * 0.4 * 6.2832 * 100 / rate);
}

TEST(Bus, LetsNothingThroughAMuteThatCameFirst) {
  const WrittenVoice voice{long_sine};
  Mixer mixer;
  mixer.set_bus("main", {.mute = true});
  const Sound sound = mixer.play(voice);
  EXPECT_EQ(peak(listen(mixer, 1000).left), 0);
  mixer.stop(sound);
  EXPECT_EQ(peak(listen(mixer, 1000).left), 0);
}

TEST(Bus, GoesOnFromWhereItWasPaused) {
  const WrittenVoice voice{chime};
  const auto start = [&](Mixer& mixer) {
    mixer.add_bus("world");
    mixer.play(voice, {.gain = 0.5f, .pan = -1, .bus = "world"});
    mixer.play(voice, {.pitch = 600, .gain = 0.5f, .pan = -1, .delay = 100ms, .bus = "world"});
    listen(mixer, 1000);
  };
  Mixer steady;
  start(steady);
  const Samples expected = listen(steady, 480 + 9600).left;

  Mixer mixer;
  start(mixer);
  mixer.play(voice, {.pan = 1});
  Stereo paused;
  for (int i = 0; i < 100; ++i) {
    mixer.set_bus("world", {.pause = true});
    append(paused, listen(mixer, 100));
  }
  EXPECT_NEAR(paused.left.front(), expected.front(), 1e-6);
  EXPECT_EQ(peak(slice(paused.left, rate, 0.01, 1)), 0);
  EXPECT_GT(peak(slice(paused.right, rate, 0.1, 1)), 0.1);
  mixer.set_bus("world", {.pause = false});
  const Samples resumed = listen(mixer, 9600).left;
  EXPECT_EQ(resumed.front(), 0);
  EXPECT_LT(largest_difference(slice(resumed, rate, 0.01, 1), slice(expected, rate, 0.02, 1)),
            1e-5);
}

TEST(Bus, DucksWhileAnotherIsHeard) {
  const WrittenVoice voice{held_sine};
  Mixer mixer;
  mixer.add_bus("music");
  mixer.add_bus("speech");
  ASSERT_TRUE(mixer.duck("music", "speech", {.gain = 0.25f, .attack = 100ms, .release = 200ms}));
  mixer.play(voice, {.pitch = 500, .pan = -1, .bus = "music"});
  const Sound speech = mixer.play(voice, {.pitch = 50, .pan = 1, .delay = 100ms, .bus = "speech"});
  Samples heard = listen(mixer, 14400).left;
  mixer.stop(speech);
  append(heard, listen(mixer, 19200).left);
  for (const auto& [time, level] :
       {std::pair{0.08, 0.4}, {0.151, 0.25}, {0.28, 0.1}, {0.455, 0.25}, {0.6, 0.4}}) {
    EXPECT_NEAR(level_at(heard, time, 500), level, 5e-3) << time;
  }

  mixer.play(voice, {.pan = 1, .bus = "speech"});
  append(heard, listen(mixer, 9600).left);
  mixer.duck("music", "speech", {.gain = 1, .release = 50ms});
  append(heard, listen(mixer, 4800).left);
  EXPECT_NEAR(level_at(heard, 0.88, 500), 0.1, 1e-3);
  EXPECT_NEAR(level_at(heard, 0.98, 500), 0.4, 1e-3);
  EXPECT_LT(largest_kink(heard), 1.1 * kink_of_sine(0.4, 500, rate));
}

TEST(Bus, NeedsANewNameAndRoom) {
  Mixer mixer;
  EXPECT_FALSE(mixer.add_bus(""));
  EXPECT_FALSE(mixer.add_bus("Main"));
  for (int i = 1; i < 16; ++i) EXPECT_TRUE(mixer.add_bus(std::to_string(i)));
  EXPECT_FALSE(mixer.add_bus("one too many"));
  EXPECT_FALSE(Mixer({.voices = 0}).add_bus("music"));
}

TEST(LiveMixer, AllocatesNothingOnceItHasItsBuses) {
  const WrittenVoice held{std::string(busy_voice) + "limit = 3\nvary = { pitch = [0.5, 2] }"};
  const WrittenVoice struck{chime};
  Mixer mixer{{.voices = 4}};
  mixer.add_bus("a bus with a name too long to be stored in place");
  std::array<float, 600> block{};
  const std::size_t before = allocations();
  for (int i = 0; i < 60; ++i) {
    const char* const bus = "a bus with a name too long to be stored in place";
    const Sound sound = mixer.play(i % 3 == 0 ? Voice{struck} : Voice{held}, {.bus = bus});
    mixer.duck("main", bus);
    mixer.set_bus(bus, {.gain = 0.5f, .pause = i % 7 == 0});
    mixer.render(block);
    mixer.set(sound, {.gain = 0.3f, .pitch = 500});
    mixer.set(sound, "x", 1);
    if (i % 2 == 0) mixer.release(sound);
  }
  EXPECT_EQ(allocations(), before);
}

}  // namespace
}  // namespace anima::testing
