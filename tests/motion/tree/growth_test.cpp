// Work grows with the size of a play, and not with its square. A curve that counts how often it is
// asked measures that work.

#include "motion/playing.hpp"

namespace anima::testing {
namespace {

struct Growth : Playing {
  std::vector<double> values = std::vector<double>(3000);
  std::size_t asked = 0;
  std::size_t calls = 0;
  const Ease counting = [count = &asked](float t) {
    ++*count;
    return t;
  };
};

TEST_F(Growth, ThousandsOfCallbacksInOneGroupEachSeeTheirOwnValueAndCostLittle) {
  for (const Time gap : {Time{}, Time{10us}}) {
    asked = calls = 0;
    const double end = values[0] + 1;
    run(tweens.play(stagger(values, gap,
                            [&](double& value) {
                              return to(&value, end, 1s, counting).on_complete([&] {
                                calls += value == end ? 1 : 0;
                              });
                            })),
        300ms);
    EXPECT_EQ(calls, values.size());
    EXPECT_LT(asked, 150 * values.size());
  }
}

TEST_F(Growth, NorDoCallbacksThatChangeTheSpeedOfTheirGroup) {
  handle = tweens.play(stagger(values, 10us, [&](double& value) {
    return to(&value, 1.0, 1s, counting).on_complete([&] {
      handle.set_speed(static_cast<double>(1 + ++calls % 2));
    });
  }));
  run(handle, 300ms);
  EXPECT_EQ(calls, values.size());
  EXPECT_LT(asked, 300 * values.size());
}

TEST_F(Growth, AHundredLeavesAreAlwaysSeenAtTheCallbacksOwnTime) {
  values.resize(99);
  tweens.play(parallel(stagger(values, 0s, [](double& value) { return to(&value, 1000.0, 1s); }),
                       sequence(delay(1ms), call([&] {
                                  EXPECT_NEAR(values.back(), static_cast<double>(++calls), 1e-9);
                                }))
                           .repeat(1000)));
  tweens.update(1s);
  EXPECT_EQ(calls, 1000);
}

TEST_F(Growth, ASequenceBuiltByFoldingTakesOneGroup) {
  tweens = Tweener({.capacity = 1002, .fixed = true});
  Motion all = delay(1ms);
  for (int i = 1; i < 1000; ++i) all = sequence(all, by(&x, 1.f, 1ms));
  EXPECT_EQ(run(tweens.play(all), 1ms), 1000);
  EXPECT_EQ(x, 999);
}

}  // namespace
}  // namespace anima::testing
