#include <anima/motion/spring.hpp>
#include <anima/motion/tween.hpp>

#include "motion/playing.hpp"
#include "support/allocations.hpp"

namespace anima::testing {
namespace {

struct Pool : Playing {
  void play_tree(Scope& scope) {
    const std::array<char, 24> captures{};
    scope.play(sequence(to(&x, 200.f, frames(3), ease::out_back).snap(),
                        parallel(by(&place, {0, -40}, 50ms).yoyo(), shake(&y, 1.f, 50ms)),
                        stagger(row, 10ms, [](float& item) { return to(&item, 1.f, 30ms); }),
                        tween_value(Color{}, Color{1, 1, 1}, 20ms,
                                    [this, captures](Color) { calls += captures[0] + 1; }))
                   .repeat(2)
                   .on_complete([this, &scope] { play_tree(scope); }));
  }

  void churn(float& value, int length) {
    tweens.play(by(&value, 1.f, frames(length), ease::out_quad).on_complete([this, &value, length] {
      churn(value, length);
    }));
  }

  Vec2 place;
  std::vector<float> row = std::vector<float>(12);
  std::vector<float> values = std::vector<float>(3000);
  int calls = 0;
};

TEST_F(Pool, NothingAllocatesInSteadyStateChurnIncluded) {
  Scope scope(tweens);
  play_tree(scope);
  for (std::size_t i = 0; i < values.size(); ++i) churn(values[i], static_cast<int>(10 + i % 51));
  for (int frame = 0; frame < 200; ++frame) tweens.update();
  const std::size_t before = allocations();
  const int calls_before = calls;
  Tween<Vec2> tween;
  Spring<Color> spring;
  for (int frame = 0; frame < 400; ++frame) {
    tweens.update();
    tween.retarget(place, 1s);
    spring.update({tween.update().x, 0, 0});
  }
  EXPECT_EQ(allocations(), before);
  EXPECT_GT(calls, calls_before);
  EXPECT_EQ(tweens.count(), values.size() + 1);
}

TEST_F(Pool, NoUpdateAllocatesNotEvenTheFirstOrTheLast) {
  for (std::size_t i = 0; i < values.size(); i += 2) {
    tweens.play(to(&values[i], 1.f, 1s).on_complete([this] { ++calls; }));
    tweens.play(sequence(delay(frames(i % 7)), to(&values[i + 1], 1.f, 1s).yoyo()));
  }
  const std::size_t before = allocations();
  while (tweens.count() > 0) tweens.update();
  EXPECT_EQ(allocations(), before);
  EXPECT_EQ(calls, 1500);
}

TEST_F(Pool, AReservedOneNeedsNoWarmingUp) {
  tweens.reserve(values.size());
  EXPECT_GE(tweens.capacity(), values.size());
  const std::size_t before = allocations();
  const std::size_t memory = tweens.memory();
  for (std::size_t i = 0; i < values.size(); ++i) {
    handle = tweens.play(to(&values[i], 1.f, 1s, ease::in_poly(static_cast<float>(i + 1))));
    if (i % 2 == 0) handle.set_speed(2);
  }
  tweens.update(2s);
  EXPECT_EQ(allocations(), before);
  EXPECT_EQ(tweens.memory(), memory);
  EXPECT_EQ(values, std::vector<float>(values.size(), 1));
}

TEST_F(Pool, AFixedOneRefusesWhatDoesNotFitAndLosesNothing) {
  tweens = Tweener({.capacity = 4, .fixed = true});
  const std::size_t before = allocations();
  for (int round = 0; round < 3; ++round) {
    EXPECT_TRUE(tweens.play(from_to(&x, 0.f, 100.f, 1s)));
    const auto step = set(&y, 1.f).on_cancel(say('x'));
    handle = tweens.play(sequence(step, step, step));
    EXPECT_TRUE(!handle && handle.done());
    for (int i = 0; i < 3; ++i) EXPECT_TRUE(handle = tweens.play(to(&values[i], 1.f, 1s)));
    EXPECT_FALSE(tweens.play(delay(1s)));
    handle.seek(500ms);
    tweens.update(1s);
    EXPECT_EQ(x, 100);
  }
  EXPECT_EQ(allocations(), before);
  EXPECT_EQ(y, 0);
  EXPECT_EQ(log, "");
  EXPECT_FALSE(Tweener({.fixed = true}).play(delay(1s)));
}

TEST_F(Pool, APlainTweenTakesAtMost128Bytes) {
  std::vector<float> many(100'000);
  for (float& value : many) tweens.play(to(&value, 100.f, 1s));
  tweens.update(500ms);
  EXPECT_LE(tweens.memory(), 128 * many.size());
  EXPECT_EQ(many, std::vector<float>(many.size(), 50));
}

}  // namespace
}  // namespace anima::testing
