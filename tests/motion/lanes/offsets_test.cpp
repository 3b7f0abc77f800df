// Shakes and punches add to whatever else moves a value, and leave nothing. A punch of one swing
// that lasts 3 s is at its whole amount after 1 s and at half of it after 2 s.

#include <functional>
#include <memory>
#include <random>

#include "motion/playing.hpp"
#include "support/allocations.hpp"

namespace anima::testing {
namespace {

struct Offsets : Playing {
  auto knock(float amount) { return punch(&x, amount, 3s, {.swings = 1}); }
};

TEST_F(Offsets, ThatOverlapLeaveNothingAndLetAPanArrive) {
  Vec2 enemy;
  Vec2 camera;
  float scale = 1;
  tweens.play(to(&camera, Vec2{600, 0}, 1500ms));
  for (int frame = 0; frame < 180; ++frame) {
    if (frame < 40 && frame % 4 == 0) {
      tweens.play(shake(&enemy, Vec2{4, 4}, 200ms));
      tweens.play(punch(&scale, 0.3f, 300ms));
    }
    if (frame == 30) tweens.play(shake(&camera, Vec2{5, 5}, 200ms));
    tweens.update();
  }
  EXPECT_EQ(enemy, Vec2{});
  EXPECT_EQ(scale, 1);
  EXPECT_EQ(camera, (Vec2{600, 0}));
}

TEST_F(Offsets, AddToEachOtherAndToATweenInOnePlayOrSeveral) {
  tweens.play(to(&x, 400.f, 4s));
  tweens.play(knock(8));
  tweens.play(
      parallel(sequence(delay(1s), knock(2)), to(&y, 40.f, 4s), punch(&y, 6.f, 3s, {.swings = 1})));
  tweens.update(1s);
  EXPECT_NEAR(x, 108, 1e-4);
  tweens.update(1s);
  EXPECT_NEAR(x, 200 + 4 + 2, 1e-4);
  EXPECT_NEAR(y, 20 + 3, 1e-4);
  tweens.update(2s);
  EXPECT_EQ(x, 400);
}

TEST_F(Offsets, AreNotPartOfTheStartValueOfATweenOrOfItsSuccessor) {
  tweens.play(knock(8));
  tweens.update(500ms);
  tweens.play(by(&x, 10.f, 500ms).on_complete([this] { tweens.play(to(&x, 30.f, 2s)); }));
  tweens.update(500ms);
  EXPECT_NEAR(x, 10 + 8, 1e-4);
  tweens.update(1s);
  EXPECT_NEAR(x, 20 + 4, 1e-4);
  tweens.play(sequence(by(&x, 5.f, 500ms)));
  tweens.update(1s);
  EXPECT_NEAR(x, 25, 1e-4);
}

TEST_F(Offsets, LeaveNothingHoweverTheyEnd) {
  Scope scope(tweens);
  const std::function<void()> endings[] = {
      [&] { handle.cancel(); },  [&] { handle.finish(); },
      [&] { handle.restart(); }, [&] { handle.seek(0s); },
      [&] { handle.seek(1h); },  [&] { tweens.stop_all(); },
      [&] { scope.stop_all(); }, [&] { tweens.reset(); },
      [&] { scope.reset(); },    [&] { handle.set_speed(-1), tweens.update(2s); }};
  for (const std::function<void()>& end : endings) {
    x = 0.1f;
    handle = scope.play(sequence(knock(8)).yoyo());
    tweens.update(1s);
    ASSERT_FLOAT_EQ(x, 8.1f);
    end();
    ASSERT_EQ(x, 0.1f) << &end - endings;
    tweens.reset();
  }
}

TEST_F(Offsets, CanBePausedReversedAndScrubbedUnderAnotherPlay) {
  tweens.play(to(&x, 100.f, 10s));
  handle = tweens.play(knock(8).keep());
  tweens.update(2s);
  handle.pause();
  tweens.update(1s);
  EXPECT_NEAR(x, 30 + 4, 1e-4);
  handle.set_speed(-1);
  handle.resume();
  tweens.update(1s);
  EXPECT_NEAR(x, 40 + 8, 1e-4);
  tweens.update(1s);
  handle.seek(2s);
  EXPECT_NEAR(x, 50 + 4, 1e-4);
  handle.release();
  EXPECT_FLOAT_EQ(x, 50);
}

TEST_F(Offsets, AreSeenByCallbacks) {
  tweens.play(to(&x, 100.f, 1s).on_complete([this] { y = x; }));
  tweens.play(sequence(knock(8)).on_update([this] { log += std::to_string(std::lround(x)); }));
  tweens.update(1s);
  tweens.update(1s);
  EXPECT_EQ(y, 100);
  EXPECT_EQ(log, "108104");
}

TEST_F(Offsets, RideOnWhatTheGameAddsOrKeepsAssigning) {
  tweens.play(parallel(knock(8), punch(&y, 8.f, 3s, {.swings = 1})));
  for (int frame = 1; frame <= 200; ++frame) {
    x += 0.5f;
    y = 7;
    tweens.update();
    if (frame == 120) {
      EXPECT_NEAR(x, 60 + 4, 1e-3);
      EXPECT_NEAR(y, 7 + 4, 1e-3);
    }
  }
  EXPECT_NEAR(x, 100, 1e-3);
  EXPECT_EQ(y, 7);
}

TEST_F(Offsets, LeaveEveryTypeExactlyAsItWas) {
  std::uint8_t level = 250;
  std::int64_t huge = (std::int64_t{1} << 60) + 1;
  int steps = 0;
  double fine = 0.1;
  Color tint{0.1f, 0.2f, 0.3f};
  x = 0.3f;
  for (int frame = 0; frame < 90; ++frame) {
    if (frame < 40 && frame % 7 == 0) {
      tweens.play(parallel(punch(&level, 20, 500ms), shake(&huge, 9, 500ms),
                           shake(&steps, 3, 500ms), shake(&fine, 1.0, 500ms),
                           punch(&tint, {0.5f, 0, 0, 0}, 500ms), shake(&x, 4.f, 500ms).snap()));
    }
    ++steps;
    tweens.update();
    ASSERT_GT(level, 200);
    ASSERT_TRUE(frame > 40 || x == std::floor(x));
  }
  EXPECT_EQ(level, 250);
  EXPECT_EQ(huge, (std::int64_t{1} << 60) + 1);
  EXPECT_EQ(steps, 90);
  EXPECT_EQ(fine, 0.1);
  EXPECT_EQ(tint, (Color{0.1f, 0.2f, 0.3f}));
  EXPECT_EQ(x, 0.3f);
}

TEST_F(Offsets, ThatAreEndlessRestUnderReduceMotionWhileAPanGoesOn) {
  tweens.play(to(&x, 100.f, 10s));
  tweens.play(knock(8).forever());
  tweens.update(1s);
  tweens.set_reduce_motion(true);
  tweens.update(1s);
  EXPECT_FLOAT_EQ(x, 20);
  tweens.set_reduce_motion(false);
  tweens.update(2s);
  EXPECT_NEAR(x, 40 + 8, 1e-4);
}

// What a destructor drops may have been freed just before it.
TEST_F(Offsets, AreNotWrittenByAScopeOrATweenerThatDies) {
  auto scope = std::make_unique<Scope>(tweens);
  scope->play(parallel(knock(8), punch(&y, 8.f, 3s, {.swings = 1})));
  tweens.play(knock(2));
  tweens.update(1s);
  y = -1;
  scope.reset();
  tweens.update(1s);
  EXPECT_EQ(y, -1);
  EXPECT_NEAR(x, 1, 1e-4);
  x = -1;
  tweens = Tweener();
  EXPECT_EQ(x, -1);
}

TEST_F(Offsets, ByTheHundredAllocateNothingAndChangeNoOtherTween) {
  std::array<float, 20> shaken{};
  std::array<float, 20> calm{};
  std::array<Playback, 50> shakes;
  std::minstd_rand dice{3};
  tweens.reserve(400);
  const std::size_t before = allocations();
  for (int frame = 0; frame < 300; ++frame) {
    const std::size_t i = dice() % shaken.size();
    const auto end = static_cast<float>(dice() % 100);
    for (float* value : {&shaken[i], &calm[i]}) {
      frame % 2 == 0 ? tweens.play(by(value, end, 400ms)) : tweens.play(to(value, end, 1s).yoyo());
    }
    Playback& replaced = shakes[dice() % shakes.size()];
    replaced.cancel();
    replaced = tweens.play(shake(&shaken[dice() % shaken.size()], 5.f, 700ms));
    tweens.update();
  }
  tweens.update(3s);
  EXPECT_EQ(allocations(), before);
  EXPECT_EQ(shaken, calm);
}

}  // namespace
}  // namespace anima::testing
