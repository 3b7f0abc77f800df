// The sounds that a figure's cues and its machine's states play on a mixer, and `vary`.

#include <anima/anima.hpp>
#include <anima/asset.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>
#include <string>

#include "live_listening.hpp"

namespace anima::testing {
namespace {

using namespace std::chrono_literals;

constexpr const char* walker = R"(
  [[voice]]
  name = "tap"
  duration = 0.1
  partial = [{ gain = 0.4 }]
  [[voice]]
  name = "loose"
  duration = 0.1
  vary = { pitch = [0.8, 1.25], gain = [0.5, 1] }
  partial = [{ gain = 0.4 }]
  [[voice]]
  name = "hum"
  hold = true
  release = 0.01
  partial = [{ gain = 0.2 }]
  [[haptic]]
  name = "thump"
  pulses = [[0, 0.75, 0.05]]

  [[clip]]
  name = "cue_varies"
  duration = 0.2
  loop = true
  cue = [{ time = 0, voice = "tap", pitch = 1000, haptic = "thump", vary = { pitch = [0.8, 1.25], gain = [0.5, 1] } }]
  [[clip]]
  name = "voice_varies"
  duration = 0.2
  loop = true
  cue = [{ time = 0, voice = "loose", pitch = 1000 }]
  [[clip]]
  name = "stand"
  duration = 1
  loop = true

  [[machine]]
  name = "motor"
  inputs = { on = false }
  [[machine.layer]]
  name = "base"
  states = [{ name = "off", clip = "stand" }, { name = "running", clip = "stand", voice = "hum", pitch = 500, gain = 0.5 }]
  transitions = [{ from = "off", to = "running", when = "on" }, { from = "running", to = "off", when = "!on" }]

  [[figure]]
  name = "walker"
  machine = "motor"
  part = [{ name = "body", shape = "orb" }]
)";

TEST(Vary, MakesLapsDifferWithinItsRangesAndAReplayTheSame) {
  const Result<Library> library = parse_library(walker);
  ASSERT_TRUE(library) << library.error().message();
  for (const std::string clip : {"cue_varies", "voice_varies", "no cue"}) {
    const auto walk = [&](std::uint32_t seed) {
      Mixer mixer;
      Player player{library->figure("walker")};
      player.set_seed(seed);
      player.play(library->clip(clip));
      Samples heard;
      for (int lap = 0; lap < 12; ++lap) {
        if (clip == "no cue") mixer.play(library->voice("loose"), {.pitch = 1000, .seed = seed});
        mixer.play(player.update(100ms));
        append(heard, listen(mixer, 4800).left);
        mixer.play(player.update(100ms));
        append(heard, listen(mixer, 4800).left);
      }
      return heard;
    };
    const Samples heard = walk(1);
    std::set<long> pitches;
    std::set<long> levels;
    for (int lap = 0; lap < 12; ++lap) {
      const auto step = slice(heard, rate, 0.2 * lap + 0.01, 0.2 * lap + 0.09);
      pitches.insert(std::lround(frequency(step, rate)));
      levels.insert(std::lround(1000 * peak(step)));
    }
    EXPECT_GE(pitches.size(), 10u) << clip;
    EXPECT_GE(*pitches.begin(), 800);
    EXPECT_LE(*pitches.rbegin(), 1250);
    EXPECT_GE(levels.size(), 10u);
    EXPECT_GE(*levels.begin(), 200);
    EXPECT_LE(*levels.rbegin(), 400);
    EXPECT_EQ(walk(1), heard);
    EXPECT_NE(walk(2), heard);
  }
}

TEST(CueOfItsOwn, CarriesItsVoiceAndHaptic) {
  const Result<Library> library = parse_library(walker);
  Player player{library->figure("walker")};
  player.play(library->clip("cue_varies"));
  const Cue cue = *player.update(10ms).begin();
  EXPECT_EQ(cue.voice, library->voice("tap"));
  ASSERT_EQ(cue.haptic.size(), 1u);
  EXPECT_EQ(cue.haptic[0].strength, 0.75f);
}

TEST(StateSound, IsPairedWithItsReleaseForEachOfSeveralAnimators) {
  const Result<Library> library = parse_library(walker);
  Mixer mixer;
  Animator left{library->figure("walker")};
  Animator right{library->figure("walker")};
  const auto run = [&] {
    Stereo heard;
    for (int frame = 0; frame < 10; ++frame) {
      mixer.play(left.update(10ms), {.pan = -1});
      mixer.play(right.update(10ms), {.pan = 1});
      append(heard, listen(mixer, 480));
    }
    return std::pair{std::lround(100 * level_at(heard.left, 0.08, 500)),
                     std::lround(100 * level_at(heard.right, 0.08, 500))};
  };
  EXPECT_EQ(run(), std::pair(0L, 0L));
  left.set("on", true);
  right.set("on", true);
  EXPECT_EQ(run(), std::pair(10L, 10L));
  left.set("on", false);
  EXPECT_EQ(run(), std::pair(0L, 10L));
  left.set("on", true);
  right.set("on", false);
  EXPECT_EQ(run(), std::pair(10L, 0L));

  while (mixer.play(library->voice("tap"), {.delay = 1h})) {
  }
  mixer.play(left.release_sounds());
  listen(mixer, 1000);
  EXPECT_EQ(mixer.sounding(), 0);
}

TEST(StateSound, StartsAndEndsAtItsCuesOffsets) {
  const WrittenVoice voice{held_sine};
  for (const std::size_t block : {64, 4800}) {
    Mixer mixer;
    mixer.play(std::array{Cue{.offset = 10ms, .voice = voice, .holder = 1},
                          Cue{.offset = 90ms, .holder = 1, .release = true}});
    const Samples heard = listen(mixer, 9600, block).left;
    EXPECT_EQ(peak(slice(heard, rate, 0, 0.01)), 0);
    EXPECT_NEAR(peak(slice(heard, rate, 0.087, 0.09)), 0.4, 1e-3);
    EXPECT_GT(peak(slice(heard, rate, 0.135, 0.14)), 0);
    EXPECT_EQ(peak(slice(heard, rate, 0.141, 1)), 0);
  }
}

}  // namespace
}  // namespace anima::testing
