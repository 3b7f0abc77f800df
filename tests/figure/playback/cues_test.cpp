#include <random>

#include "figure/dot.hpp"

namespace anima::testing {
namespace {

using namespace std::chrono_literals;

/// Each cue as `name@milliseconds`.
std::string told(const Cues& cues) {
  std::string text;
  for (const Cue& cue : cues) {
    text += (text.empty() ? "" : " ") + std::string{cue.name} + '@' +
            std::to_string(std::lround(cue.offset.seconds() * 1000));
  }
  return text;
}

using Cueing = DotTest;

TEST_F(Cueing, ACueAtZeroInASecondsLoopFiresFourTimesInThreeAndThreeQuarters) {
  player.play(clip("tick"));
  EXPECT_EQ(told(player.update(3750ms)), "tick@0 tick@1000 tick@2000 tick@3000");
}

TEST_F(Cueing, SeekReportsNothingThenOrLater) {
  player.play(clip("tick"));
  player.seek(3750ms);
  EXPECT_EQ(told(player.update(200ms)), "");
  EXPECT_EQ(told(player.update(200ms)), "tick@50");
}

TEST_F(Cueing, ACueOnTheEdgeOfTwoStepsFiresInOnlyOne) {
  player.play(clip("right"));
  EXPECT_EQ(told(player.update(500ms)), "start@0");
  EXPECT_EQ(told(player.update(500ms)), "middle@0 end@500");
  EXPECT_EQ(told(player.update(500ms)), "");
}

TEST_F(Cueing, AHeldClipDoesNotRepeatItsLastCue) {
  player.play(clip("right"), {.hold = true});
  EXPECT_EQ(player.update(1s).size(), 3);
  EXPECT_TRUE(player.update(1s).empty());
}

TEST_F(Cueing, OneStepReportsAFullQueueInOrder) {
  player.play(clip("right"));
  for (const char* name : {"down", "tick", "down", "tick"}) player.queue(clip(name));
  EXPECT_EQ(told(player.update(5500ms)),
            "start@0 middle@500 end@1000 down@1250 tick@2000 down@3250 tick@4000 tick@5000");
}

TEST_F(Cueing, OffsetsAreInTheGamesTimeAtAnySpeedAndBackwardReversesTheOrder) {
  player.set_speed(-2);
  player.play(clip("right"));
  player.queue(clip("down"));
  EXPECT_EQ(told(player.update(1s)), "end@0 middle@250 start@500 down@875");
}

TEST_F(Cueing, AnyCuttingOfTheTimeGivesTheSameCuesAtTheSameInstants) {
  std::mt19937 random{7};
  for (int round = 0; round < 200; ++round) {
    player.set_speed(round % 2 == 0 ? 1 : -1);
    player.play(clip("right"));
    player.queue(clip("tick"), {.fade = 300ms});
    Player whole = player;
    std::vector<std::pair<std::string_view, Time>> in_steps;
    std::vector<std::pair<std::string_view, Time>> at_once;
    Time now;
    for (int i = 0; i < 20; ++i) {
      const Time step = frames(static_cast<double>(random() % 12), round % 4 < 2 ? 8 : 7);
      for (const Cue& cue : player.update(step)) in_steps.emplace_back(cue.name, now + cue.offset);
      now += step;
    }
    for (const Cue& cue : whole.update(now)) at_once.emplace_back(cue.name, cue.offset);
    ASSERT_GT(at_once.size(), 4);
    ASSERT_EQ(in_steps, at_once);
    ASSERT_EQ(player.time(), whole.time());
  }
}

TEST_F(Cueing, AClipThatIsFadingOutIsSilent) {
  player.play(clip("right"));
  player.update(100ms);
  player.play(clip("down"), {.fade = 1s});
  EXPECT_EQ(told(player.update(800ms)), "down@250");
}

TEST_F(Cueing, AYearOfCuesIsCountedWithoutBeingVisited) {
  player.play(clip("tick"));
  EXPECT_EQ(player.update(24h * 365).size(), 365 * 86'400);
}

TEST_F(Cueing, ThePlayerMayBeChangedWhileItsCuesAreRead) {
  player.play(clip("right"));
  int count = 0;
  for ([[maybe_unused]] const Cue& cue : player.update(1s)) {
    player.play(clip("tick"));
    ++count;
  }
  EXPECT_EQ(count, 3);
}

TEST_F(Cueing, ACueCarriesTheSignaturesThatItPlaysEvenWithReducedMotion) {
  player.set_seed(42);
  player.set_reduce_motion(true);
  player.play(clip("right"));
  const Cues crossed = player.update(750ms);
  const std::vector<Cue> cues(crossed.begin(), crossed.end());
  ASSERT_EQ(cues.size(), 2);
  EXPECT_FALSE(cues[0].voice);
  EXPECT_TRUE(cues[0].haptic.empty());
  EXPECT_EQ(cues[1].voice, library.voice("beep"));
  EXPECT_EQ(cues[1].pitch, 330);
  EXPECT_EQ(cues[1].seed, 42);
  ASSERT_EQ(cues[1].haptic.size(), 2);
  EXPECT_EQ(cues[1].haptic[1].time, Time{80ms});
  EXPECT_EQ(cues[1].haptic[1].strength, 0.25f);
  EXPECT_EQ(cues[1].haptic[1].duration, Time{40ms});
}

TEST(Cue, OfAFigureWithNoSignaturesIsOnlyAName) {
  const Library library = library_of("[[figure]]\nname = 'mute'\npart = [{name='a', shape='orb'}]");
  Player player = player_at(library, "mute", "release", {});
  const Cues cues = player.update(400ms);
  ASSERT_EQ(cues.size(), 1);
  EXPECT_FALSE(cues.begin()->voice);
  EXPECT_TRUE(cues.begin()->haptic.empty());
  EXPECT_TRUE(particles_of(player).empty());
}

}  // namespace
}  // namespace anima::testing
