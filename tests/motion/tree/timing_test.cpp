#include "motion/playing.hpp"

namespace anima::testing {
namespace {

using Timing = Playing;

TEST_F(Timing, ThreeTenFrameTweensEndOnUpdateThirty) {
  const auto leg = by(&x, 10.f, frames(10));
  EXPECT_EQ(run(tweens.play(sequence(leg, leg, leg))), 30);
  EXPECT_EQ(x, 30);
}

TEST_F(Timing, AWholeNumberOfStepsEndsOnTheLastAtEveryRate) {
  EXPECT_EQ(run(tweens.play(to(&x, 100.f, 1s)), seconds(0.1)), 10);
  EXPECT_EQ(x, 100);
  for (int rate = 1; rate <= 500; ++rate) {
    for (const Time step : {frames(1, rate), seconds(1.f / static_cast<float>(rate))}) {
      ASSERT_EQ(run(tweens.play(from_to(&x, 0.f, 100.f, 1s)), step), rate);
      ASSERT_EQ(x, 100);
      ASSERT_EQ(run(tweens.play(sequence(delay(frames(rate, rate)), delay(1s))), step), 2 * rate);
    }
  }
}

TEST_F(Timing, LeftoverTimeCarriesIntoTheNextLeg) {
  tweens.play(sequence(to(&x, 100.f, 100ms), to(&x, 200.f, 100ms)));
  for (int i = 0; i < 7; ++i) tweens.update(16ms);
  EXPECT_FLOAT_EQ(x, 112);
}

TEST_F(Timing, AStartValueIsReadWhenItsLeafStarts) {
  tweens.play(sequence(by(&x, 100.f, 1s), by(&x, 100.f, 1s)));
  tweens.play(to(&y, 100.f, 1s));
  y = 80;
  tweens.update(500ms);
  EXPECT_EQ(y, 90);
  tweens.update(1s);
  EXPECT_EQ(x, 150);
}

TEST_F(Timing, RepeatsAndRestartReplayTheStartValue) {
  handle = tweens.play(by(&x, 100.f, 1s).repeat(2).keep());
  tweens.update(1250ms);
  EXPECT_EQ(x, 25);
  run(handle);
  handle.restart();
  EXPECT_EQ(x, 100);
  tweens.update(500ms);
  EXPECT_EQ(x, 50);
}

TEST_F(Timing, AnEndlessYoyoKeepsItsPhaseThroughALongStep) {
  tweens.play(to(&x, 100.f, 1s).yoyo().forever());
  tweens.update(2250ms);
  EXPECT_FLOAT_EQ(x, 25);
  tweens.update(1ms);
  EXPECT_FLOAT_EQ(x, 25.1f);
}

TEST_F(Timing, AYoyoComesBackAlongTheSameCurve) {
  tweens.play(to(&x, 100.f, 1s, ease::in_quad).yoyo());
  tweens.play(sequence(to(&y, 10.f, 500ms), from_to(&y, 50.f, 60.f, 500ms)).yoyo());
  tweens.update(1100ms);
  tweens.update(150ms);
  EXPECT_FLOAT_EQ(x, 56.25f);
  EXPECT_FLOAT_EQ(y, 55);
  tweens.update(500ms);
  EXPECT_FLOAT_EQ(x, 6.25f);
  EXPECT_FLOAT_EQ(y, 5);
  tweens.update(250ms);
  EXPECT_EQ(x, 0);
  EXPECT_EQ(y, 0);
  EXPECT_EQ(tweens.count(), 0);
}

TEST_F(Timing, ALeafWritesNothingBeforeItStarts) {
  tweens.play(sequence(delay(1s), from_to(&x, 1.f, 0.f, 1s)));
  tweens.update();
  EXPECT_EQ(x, 0);
}

TEST_F(Timing, ANestedSequenceOfOnlyASetIsWritten) {
  EXPECT_EQ(run(tweens.play(sequence(sequence(set(&x, 7.f))))), 1);
  EXPECT_EQ(x, 7);
}

TEST_F(Timing, AParallelGroupEndsWithItsLastMember) {
  EXPECT_EQ(run(tweens.play(parallel(delay(frames(7)), to(&x, 1.f, frames(2)), sequence()))), 7);
  EXPECT_EQ(run(tweens.play(parallel())), 1);
}

TEST_F(Timing, AStaggerStartsEachItemAGapLater) {
  std::vector<float> items(1000);
  handle = tweens.play(stagger(items, 10ms, [](float& item, std::size_t i) {
    return to(&item, static_cast<float>(i), 100ms);
  }));
  EXPECT_EQ(handle.duration(), 10'090ms);
  tweens.update(5025ms);
  for (int i = 0; i < 1000; ++i) {
    ASSERT_NEAR(items[i], i * std::clamp((5025 - 10 * i) / 100.0, 0.0, 1.0), 1e-3) << i;
  }
}

TEST_F(Timing, ASlowPlayStillEndsOnTime) {
  for (const auto& [speed, updates] :
       {std::pair{0.05, 1200}, {0.01f, 6000}, {3, 20}, {1 / 3., 180}}) {
    handle = tweens.play(sequence(from_to(&x, 0.f, 50.f, 500ms), to(&x, 100.f, 500ms)));
    handle.set_speed(speed);
    EXPECT_EQ(run(handle), updates);
    EXPECT_EQ(x, 100);
  }
}

TEST_F(Timing, TweensOfSecondsHoursAndYearsAreAllOnTime) {
  for (const Time length : {Time{2s}, Time{100s}, Time{3h}, Time{24h * 3650}}) {
    handle = tweens.play(from_to(&x, 0.f, 100.f, length));
    for (int quarter = 1; quarter < 4; ++quarter) {
      tweens.update(length * 0.25);
      EXPECT_FLOAT_EQ(x, 25.f * static_cast<float>(quarter));
    }
    tweens.update(length * 0.25 - Time::from_ticks(1));
    EXPECT_FALSE(handle.done());
    tweens.update(Time::from_ticks(1));
    EXPECT_TRUE(handle.done());
  }
}

TEST_F(Timing, NegativeAndNanTimesCountAsZero) {
  tweens.play(to(&x, 100.f, 1s));
  handle = tweens.play(sequence(to(&y, 5.f, -1s), delay(seconds(not_a_number))));
  tweens.update(-1s);
  EXPECT_TRUE(handle.done());
  EXPECT_EQ(y, 5);
  tweens.update(seconds(not_a_number));
  EXPECT_EQ(x, 0);
}

TEST_F(Timing, EnormousStepsEndEverythingAndLeaveTheClockWorking) {
  tweens.play(to(&y, 100.f, 1ms).yoyo().forever());
  for (int i = 0; i < 9; ++i) {
    handle = tweens.play(from_to(&x, 0.f, 100.f, 1s));
    tweens.update(500ms);
    EXPECT_EQ(x, 50);
    tweens.update(seconds(infinity));
    EXPECT_TRUE(handle.done());
    EXPECT_EQ(x, 100);
    EXPECT_TRUE(y >= 0 && y <= 100);
  }
}

TEST_F(Timing, FewerThanOneRepeatPlaysNothing) {
  tweens.play(sequence(to(&x, 1.f, 1s).repeat(0), call(say('a')).repeat(-1), call(say('b'))));
  tweens.update();
  EXPECT_EQ(x, 0);
  EXPECT_EQ(log, "b");
}

TEST_F(Timing, GroupsNestAThousandDeep) {
  Motion nest = to(&x, 100.f, 1s);
  for (int i = 0; i < 1000; ++i) nest = sequence(delay(1ms), nest);
  tweens.play(nest);
  tweens.update(1500ms);
  EXPECT_EQ(x, 50);
}

}  // namespace
}  // namespace anima::testing
