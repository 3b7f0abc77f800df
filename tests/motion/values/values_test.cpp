// The things that need no tweener: Tween, Spring, damp and lerp.

#include <anima/motion/spring.hpp>
#include <anima/motion/tween.hpp>

#include "motion/playing.hpp"

namespace anima::testing {
namespace {

static_assert(std::is_trivially_copyable_v<Tween<Vec2>> &&
              std::is_trivially_copyable_v<Spring<Color>>);

TEST(Tween, FollowsItsCurveFromRest) {
  Tween<float> score{20.f};
  score.retarget(50.f, 1s);
  score.retarget(100.f, 1s, ease::out_cubic);
  EXPECT_FLOAT_EQ(score.update(500ms), 90);
  EXPECT_NEAR(score.velocity(), 60, 0.05);
  EXPECT_EQ(score.update(1h), 100);
  EXPECT_EQ(score.velocity(), 0);
}

TEST(Tween, KeepsPositionAndVelocityThroughARetargetAndLandsOnTime) {
  for (const Ease& curve : {ease::linear, ease::out_circ, ease::in_out_back, ease::out_expo}) {
    Tween<double> tween{0.0};
    tween.retarget(100, 1s, ease::in_quad);
    tween.update(500ms);
    tween.retarget(-30.1, frames(18), curve);
    EXPECT_EQ(tween.value(), 25);
    EXPECT_NEAR(tween.velocity(), 100, 0.05);
    EXPECT_NEAR((Tween(tween).update(1us) - 25) * 1e6, 100, 3);
    for (int frame = 0; frame < 17; ++frame) tween.update();
    EXPECT_FALSE(tween.done());
    EXPECT_EQ(tween.update(), -30.1);
  }
}

TEST(Tween, RetargetedOnEveryFrameStillArrives) {
  Tween<Vec2> cursor;
  for (int frame = 0; frame < 90; ++frame) {
    cursor.retarget({100, -50}, 300ms, ease::out_cubic);
    cursor.update();
  }
  EXPECT_LT(length(cursor.value() - Vec2{100, -50}), 0.5);
}

TEST(Tween, TheSameRetargetOnEveryFrameLandsOnTime) {
  Tween<float> tween;
  for (int frame = 0; frame < 60; ++frame) {
    tween.retarget(100, 1s, ease::in_out_cubic);
    tween.update();
  }
  EXPECT_EQ(tween.value(), 100);
  EXPECT_TRUE(tween.done());
}

TEST(Tween, KeepsUpWithATargetThatMovesOnEveryFrameWhateverItsCurve) {
  for (const std::string_view name : ease_names()) {
    for (const int length : {3, 6, 18, 60}) {
      Tween<double> tween;
      double target = 100;
      for (int frame = 0; frame < 5 * length; ++frame) {
        tween.retarget(target += 1, frames(length), *parse_ease(name));
        tween.update();
      }
      // No further behind than the target goes in the tween's own time, and a frame or two.
      EXPECT_NEAR(tween.value(), target, length + 2) << name << " " << length;
    }
  }
}

TEST(Tween, ItsVelocityIsTheRateOfItsValueWhileItChases) {
  Tween<double> tween;
  for (int frame = 1; frame < 20; ++frame) {
    tween.retarget(100 + frame, 1s, ease::in_cubic);
    tween.update();
  }
  for (int step = 0; step < 9; ++step) {
    const double now = tween.update(100ms);
    EXPECT_NEAR((Tween(tween).update(1ms) - now) * 1e3, tween.velocity(), 1.5);
  }
}

TEST(Tween, TakesBadInputHarmlessly) {
  Tween<int> count{3};
  count.retarget(9, -1s);
  EXPECT_EQ(count.value(), 9);
  Tween<float> tween{1.f};
  tween.retarget(3.f, 1s);
  tween.retarget(not_a_number, 1s);
  tween.update(-1s);
  EXPECT_EQ(tween.update(500ms), 2);
}

TEST(Spring, GivesTheSameValueInOneStepOrFiveHundred) {
  Spring<float> once{0.f, {.smooth_time = 200ms}};
  Spring<float> often = once;
  for (int i = 0; i < 500; ++i) often.update(100, 1ms);
  EXPECT_NEAR(once.update(100, 500ms), 95.957, 1e-3);
  EXPECT_NEAR(often.value(), 95.957, 1e-3);
  EXPECT_NEAR(often.velocity(), 100 * 100 * 0.5 * std::exp(-5), 1e-3);
}

TEST(Spring, AStepOfZeroChangesNothingAndOppositeKicksMirror) {
  Spring<float> up{0.1f};
  EXPECT_EQ(up.update(100, 0s), 0.1f);
  Spring<float> down;
  up.reset(0, 3);
  down.reset(0, -3);
  for (int frame = 0; frame < 30; ++frame) {
    ASSERT_GT(up.update(0), 0);
    ASSERT_EQ(down.update(0), -up.value());
  }
}

TEST(Spring, NeverPassesItsTargetUnlessItBounces) {
  Spring<float> tight;
  Spring<float> loose{0.f, {.bounce = 0.5f}};
  float highest = 0;
  for (int step = 0; step < 6000; ++step) {
    ASSERT_LE(tight.update(100, 1ms), 100);
    ASSERT_TRUE(step > 500 || !tight.settled());
    highest = std::max(highest, loose.update(100, 1ms));
  }
  // A damping ratio of a half overshoots by e^(−π/√3).
  EXPECT_NEAR(highest, 116.303, 0.01);
  EXPECT_TRUE(tight.settled() && loose.settled());
  EXPECT_EQ(tight.value(), 100);
}

TEST(Spring, WithAMaxSpeedOneLongStepIsLikeManyShort) {
  for (const int steps : {50, 500, 1900, 2100, 5000}) {
    Spring<Vec2> once{{}, {.max_speed = 50}};
    Spring<Vec2> often = once;
    for (int i = 0; i < steps; ++i) {
      const Vec2 before = often.value();
      ASSERT_LE(length(often.update({60, 80}, 1ms) - before), 0.0501);
    }
    EXPECT_LT(length(once.update({60, 80}, steps * 1ms) - often.value()),
              length(often.value()) / 100);
  }
}

TEST(Spring, TakesBadInputHarmlessly) {
  Spring<float> instant{0.f, {.smooth_time = 0s}};
  EXPECT_EQ(instant.update(5), 5);
  EXPECT_EQ(instant.update(not_a_number), 5);
  Spring<float> odd{0.f, {.bounce = not_a_number, .max_speed = 1}};
  EXPECT_EQ(odd.update(7, seconds(infinity)), 7);
  Spring<std::uint8_t> level{0};
  for (int frame = 0; frame < 120; ++frame) level.update(3);
  EXPECT_EQ(level.value(), 3);
}

TEST(Damp, HalvesTheDistanceEveryHalfLife) {
  EXPECT_FLOAT_EQ(damp(10.f, 50.f, 80ms, 160ms), 40);
  EXPECT_EQ(damp(Vec2{8, 0}, {}, 1s, 1s), (Vec2{4, 0}));
  EXPECT_EQ(damp(10.f, 50.f, 0s, 0s), 50);
  EXPECT_EQ(damp(10.f, 50.f, 1s, -1s), 10);
}

TEST(Lerp, IsExactAtBothEndsAndRunsOnBeyondThem) {
  EXPECT_EQ(lerp(1e20f, 0.1f, 1), 0.1f);
  EXPECT_EQ(lerp(0.1f, 1e20f, 0), 0.1f);
  EXPECT_EQ(lerp(Vec2{0, 2}, Vec2{4, 2}, 1.5), (Vec2{6, 2}));
  EXPECT_EQ(lerp<std::uint8_t>(0, 200, 2), 255);
  EXPECT_EQ(lerp(1.f, 2.f, not_a_number), 1);
}

}  // namespace
}  // namespace anima::testing
