#include <limits>

#include "figure/dot.hpp"

namespace anima::testing {
namespace {

using namespace std::chrono_literals;

using Playing = DotTest;

TEST_F(Playing, StartsInTheIdleAndLoopsIt) {
  EXPECT_EQ(player.clip(), clip("idle"));
  EXPECT_TRUE(player.done());
  player.update(4500ms);
  EXPECT_EQ(player.time(), Time{500ms});
  EXPECT_FLOAT_EQ(x(), -9.5f);
}

TEST_F(Playing, ReturnsToTheIdleWithTheTimeThatIsLeftOver) {
  player.play(clip("right"), {.fade_back = {}});
  player.update(750ms);
  EXPECT_FLOAT_EQ(x(), 0.75f);
  EXPECT_FALSE(player.done());
  player.update(750ms);
  EXPECT_EQ(player.clip(), clip("idle"));
  EXPECT_FLOAT_EQ(x(), -9.5f);
  EXPECT_TRUE(player.done());
}

TEST_F(Playing, FadesBackToTheIdleFromTheLastPose) {
  player.play(clip("right"));
  player.update(1s);
  EXPECT_FLOAT_EQ(x(), 1);
  player.update(75ms);
  EXPECT_NEAR(x(), (1 - 9.925f) / 2, 1e-4f);
  player.update(75ms);
  EXPECT_FLOAT_EQ(x(), -9.85f);
}

TEST_F(Playing, EndsOnTheStepThatCompletesItAtAnyRate) {
  for (const int hz : {1, 24, 60, 144, 241, 499}) {
    player.play(clip("right"), {.fade_back = {}});
    int steps = 0;
    for (; !player.done(); ++steps) player.update(seconds(1.f / static_cast<float>(hz)));
    EXPECT_EQ(steps, hz);
  }
}

TEST_F(Playing, IsNotDoneInTheMiddleOfAFade) {
  const auto fades_for_a_second = [&] {
    player.update(999ms);
    EXPECT_FALSE(player.done());
    player.update(1ms);
    EXPECT_TRUE(player.done());
  };
  player.stop(1s);
  fades_for_a_second();
  player.idle(1s);
  fades_for_a_second();
  player.play(clip("right"), {.fade_back = 1s});
  player.update(1s);
  fades_for_a_second();
  player.play(clip("right"), {.fade = 2s, .hold = true});
  player.update(1s);
  fades_for_a_second();
}

TEST_F(Playing, LeavesTheClipThatIsPlayingAloneWhenToldNotToRestart) {
  player.play(clip("right"), {.restart = false});
  player.queue(clip("down"));
  player.update(500ms);
  player.play(clip("right"), {.fade = 1s, .restart = false});
  EXPECT_FLOAT_EQ(x(), 0.5f);
  player.update(750ms);
  EXPECT_FLOAT_EQ(y(), 0.25f);
}

TEST_F(Playing, HoldsAOneShotWhenAskedAndCanTurnItBack) {
  player.play(clip("right"), {.hold = true});
  player.update(1h);
  EXPECT_EQ(player.clip(), clip("right"));
  EXPECT_TRUE(player.done());
  player.set_speed(-1);
  player.update(250ms);
  EXPECT_FLOAT_EQ(x(), 0.75f);
}

TEST_F(Playing, RunsThroughItsQueueEvenInOneStep) {
  player.play(clip("right"));
  EXPECT_TRUE(player.queue(clip("right")));
  EXPECT_TRUE(player.queue(clip("down")));
  player.update(2250ms);
  EXPECT_EQ(player.clip(), clip("down"));
  EXPECT_EQ(player.matrix(0), Affine::translate({0, 0.25f}));
}

TEST_F(Playing, LetsALoopFinishItsLapBeforeWhatIsQueued) {
  player.update(2500ms);
  player.queue(clip("down"));
  player.update(1499ms);
  EXPECT_EQ(player.clip(), clip("idle"));
  player.update(501ms);
  EXPECT_FLOAT_EQ(y(), 0.5f);
}

TEST_F(Playing, RefusesMoreThanTheQueueHoldsAndForgetsItOnPlay) {
  for (int i = 0; i < Player::max_queued; ++i) EXPECT_TRUE(player.queue(clip("down")));
  EXPECT_FALSE(player.queue(clip("down")));
  player.play(clip("right"));
  player.update(1500ms);
  EXPECT_EQ(player.clip(), clip("idle"));
}

TEST_F(Playing, ScalesTimeByItsSpeed) {
  player.set_speed(0.25);
  player.play(clip("right"));
  player.update(2s);
  EXPECT_FLOAT_EQ(x(), 0.5f);
}

TEST_F(Playing, BackwardStartsAOneShotAtItsEndAndWrapsALoop) {
  player.set_speed(-2);
  player.play(clip("right"), {.fade_back = {}});
  EXPECT_FLOAT_EQ(x(), 1);
  player.update(125ms);
  EXPECT_FLOAT_EQ(x(), 0.75f);
  player.update(625ms);
  EXPECT_EQ(player.clip(), clip("idle"));
  EXPECT_EQ(player.time(), Time{1500ms});
}

TEST_F(Playing, StandsStillWhenPausedOrGivenNoTimeOrNoSpeed) {
  player.play(clip("right"));
  player.update(250ms);
  player.pause();
  player.update(1s);
  player.resume();
  player.update(-1s);
  player.update(seconds(std::nan("")));
  player.set_speed(std::nan(""));
  player.update(1s);
  EXPECT_EQ(player.time(), Time{250ms});
  player.set_speed(1);
  player.update(250ms);
  EXPECT_FLOAT_EQ(x(), 0.5f);
}

TEST_F(Playing, SurvivesEndlessStepsAndSpeeds) {
  constexpr double infinity = std::numeric_limits<double>::infinity();
  for (const double speed : {infinity, -infinity, 1e-300, 1.0}) {
    player.set_speed(speed);
    player.play(clip("right"), {.fade = Time::max()});
    player.queue(clip("tick"));
    player.update(seconds(infinity));
    player.update(seconds(infinity));
    EXPECT_TRUE(std::isfinite(x())) << speed;
    EXPECT_LE(player.time(), Time{1s}) << speed;
  }
}

TEST_F(Playing, SeekWrapsALoopAndClampsAOneShot) {
  player.seek(-500ms);
  EXPECT_FLOAT_EQ(x(), -8.5f);
  player.play(clip("right"), {.fade = 1h});
  player.seek(5s);
  EXPECT_EQ(player.clip(), clip("right"));
  EXPECT_FLOAT_EQ(x(), 1);
  player.seek(-5s);
  EXPECT_EQ(player.time(), Time{});
}

TEST_F(Playing, StopShowsTheRestPoseUntilSomethingIsPlayed) {
  player.stop();
  player.update(1s);
  EXPECT_FALSE(player.clip());
  EXPECT_EQ(player.matrix(0), Affine{});
  player.queue(clip("down"));
  player.update(500ms);
  EXPECT_FLOAT_EQ(y(), 0.5f);
  player.idle();
  EXPECT_FLOAT_EQ(x(), -10);
}

TEST_F(Playing, ACopyIsASnapshot) {
  static_assert(std::is_trivially_copyable_v<Player>);
  player.play(clip("right"), {.fade = 800ms});
  player.queue(clip("down"), {.fade = 800ms});
  player.update(300ms);
  const Player saved = player;
  const Affine then = player.matrix(0);
  const std::int64_t cues = player.update(1s).size();
  const Affine later = player.matrix(0);
  EXPECT_EQ(saved.matrix(0), then);
  player = saved;
  EXPECT_EQ(player.update(1s).size(), cues);
  EXPECT_EQ(player.matrix(0), later);
}

TEST_F(Playing, MissingNamesAreHarmless) {
  player.play(library.clip("none such"));
  EXPECT_FALSE(player.queue(library.clip("none such")));
  EXPECT_EQ(player.clip(), clip("idle"));
  EXPECT_EQ(player.matrix("none such"), Affine{});
  EXPECT_EQ(player.opacity(1), 0);

  player = Player{library.figure("none such")};
  player.play(clip("right"));
  player.idle();
  player.stop();
  player.seek(1s);
  EXPECT_TRUE(player.update().empty());
  EXPECT_TRUE(player.done());
  EXPECT_FALSE(player.contains({}));
  EXPECT_TRUE(items_of(player).empty());
}

TEST(HitTest, FindsTheFrontmostPartThatShows) {
  const Library library = library_of(R"(
[[figure]]
name = "badge"
glow = "gold"
part = [
  { name = "ring", shape = "ring", radius = 2, thickness = 0.5, depth = 1 },
  { name = "stud", shape = "orb", radius = 0.5, x = 2 },
  { name = "ghost", shape = "orb", radius = 9, depth = 2, opacity = 0 },
]

[[clip]]
name = "aside"
duration = 1
track = [{ channel = "x", keys = [[0, 10]] }, { channel = "scale", keys = [[0, 1], [1, 0]] }]
)");
  const Player still = at_rest(library.figure("badge"));
  EXPECT_EQ(still.part_at({1.8f, 0}), 0);
  EXPECT_EQ(still.part_at({2.3f, 0}), 1);
  EXPECT_FALSE(still.contains({0, 0}));
  EXPECT_FALSE(still.contains({0, 2.2f}));
  EXPECT_FALSE(still.contains({std::nanf(""), 0}));
  EXPECT_EQ(player_at(library, "badge", "aside", {}).part_at({12.3f, 0}), 1);
  EXPECT_FALSE(player_at(library, "badge", "aside", 1s).contains({10, 0}));

  const Placement placement{.at = {100, 50}, .scale = 10, .rotation = 90, .flip = true};
  EXPECT_EQ(still.part_at(placement.to_figure({100, 27})), 1);
}

TEST(HitTest, FindsEveryLinkOfAChainOfPinnedParts) {
  const Library library = library_of(R"(
[[figure]]
name = "rope"
part = [
  { name = "hook" },
  { name = "link", repeat = 200, chain = true, shape = "orb", radius = 0.3, x = 1, lag = 0.002, pin = true },
]

[[clip]]
name = "swing"
duration = 1
track = [{ channel = "rotation", keys = [[0, 0], [1, 90, "linear"]] }]
)");
  // Each link stands one unit on from the one before, the way that one pointed.
  const Player player = player_at(library, "rope", "swing", 1s);
  Vec2 joint;
  for (int link = 0; link < 200; ++link) {
    joint += Affine::rotate(90 * (1 - 0.002f * static_cast<float>(link))) * Vec2{1, 0};
    if (link % 33 == 1) {
      EXPECT_EQ(player.part_at(joint), link + 1);
    }
  }
}

using Crossfade = DotTest;

TEST_F(Crossfade, TwoClipsThatHoldNinetyDegreesHoldItThroughout) {
  player.play(clip("upright"));
  for (int frame = 0; frame < 90; ++frame) {
    if (frame % 7 == 0) player.play(clip(frame % 2 ? "upright" : "upright_too"), {.fade = 500ms});
    player.update();
    ASSERT_TRUE(near(player.matrix(0), {0, 1, -1, 0, 0, 0})) << frame;
  }
}

TEST_F(Crossfade, BlendsChannelsSoThatNothingShrinks) {
  player.play(clip("upright"));
  player.play(clip("backward"), {.fade = 1s});
  player.update(500ms);
  EXPECT_TRUE(near(player.matrix(0), {}));
}

TEST_F(Crossfade, KeepsBothClipsRunningUnderASmoothStep) {
  player.play(clip("right"));
  player.play(clip("down"), {.fade = 1s});
  player.update(250ms);
  EXPECT_TRUE(near(player.matrix(0), Affine::translate({0.25f * 27 / 32, 0.25f * 5 / 32})));
}

TEST_F(Crossfade, NeverJumpsHoweverOftenItIsInterrupted) {
  const std::array names{"upright", "right", "backward", "down", "spin", "spin_once", "tick"};
  player.stop();
  std::uint32_t state = 1;
  for (int step = 0; step < 6000; ++step) {
    const Affine before = player.matrix(0);
    state = state * 1'664'525 + 1'013'904'223;
    if (state >> 24 < 12) {
      const Time fade = std::chrono::milliseconds{300 + (state >> 8) % 600};
      player.play(clip(names[(state >> 12) % names.size()]), {.fade = fade, .hold = true});
      ASSERT_TRUE(near(player.matrix(0), before)) << step;
    }
    player.update(1ms);
    ASSERT_TRUE(near(PartPose{player.matrix(0)}, PartPose{before}, 0.05f)) << step;
  }
}

TEST_F(Crossfade, ReachesTheLastClipOnTimeAfterManyInterruptions) {
  for (const char* name : {"upright", "right", "backward", "spin", "upright", "down"}) {
    player.update(200ms);
    player.play(clip(name), {.fade = 500ms});
  }
  player.update(500ms);
  EXPECT_EQ(player.matrix(0), Affine::translate({0, 0.5f}));
}

TEST_F(Crossfade, DoesNotUnwindAWholeTurn) {
  player.play(clip("spin_once"));
  player.update(1s);
  for (int frame = 0; frame < 12; ++frame) {
    player.update();
    ASSERT_NEAR(angle(), 0, 1e-3f) << frame;
  }
}

TEST_F(Crossfade, StopFadesToTheRestPose) {
  player.play(clip("upright"));
  player.stop(1s);
  player.update(500ms);
  EXPECT_NEAR(angle(), 45, 1e-3f);
}

}  // namespace
}  // namespace anima::testing
