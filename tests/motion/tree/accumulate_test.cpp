#include "motion/playing.hpp"

namespace anima::testing {
namespace {

using Accumulate = Playing;

TEST_F(Accumulate, EachRepeatGoesOnFromTheLast) {
  x = 5;
  tweens.play(sequence(by(&x, 10.f, 1s).accumulate().repeat(3), by(&x, 1.f, 1s)));
  for (const float expected : {10.f, 15.f, 20.f, 25.f, 30.f, 35.f, 35.5f, 36.f}) {
    tweens.update(500ms);
    ASSERT_FLOAT_EQ(x, expected);
  }
}

TEST_F(Accumulate, ALapMovesOnByTheSumOfItsBysAndReplaysTheRest) {
  int column = 0;
  float hop = 0;
  run(tweens.play(sequence(by(&x, 10.f, 1s), by(&x, -3.f, 1s), by(&column, 2, 1s).repeat(2),
                           by(&hop, 9.f, 1s).yoyo(), set(&y, 1.f), by(&y, 1.f, 1s))
                      .repeat(4)
                      .accumulate()),
      700ms);
  EXPECT_EQ(x, 28);
  EXPECT_EQ(column, 8);
  EXPECT_EQ(hop, 0);
  EXPECT_EQ(y, 2);
}

TEST_F(Accumulate, NestsAndCanBeSoughtReversedAndFinished) {
  const auto three_steps = by(&x, 10.f, 1s).repeat(3).accumulate();
  handle = tweens.play(sequence(delay(1s), three_steps).forever().accumulate());
  handle.seek(402500ms);
  EXPECT_FLOAT_EQ(x, 3015);
  handle.seek(8500ms);
  EXPECT_FLOAT_EQ(x, 60);
  handle.set_speed(-1);
  tweens.update(2s);
  EXPECT_FLOAT_EQ(x, 45);
  handle.set_speed(1);
  tweens.update(3s);
  EXPECT_FLOAT_EQ(x, 65);
  handle.finish();
  EXPECT_EQ(x, 90);
}

TEST_F(Accumulate, CountsTheLapsThatALongStepSkips) {
  double turns = 0;
  tweens.play(by(&turns, 1.0, 1ms).forever().accumulate());
  tweens.update(1h + 250us);
  EXPECT_DOUBLE_EQ(turns, 3'600'000.25);
}

TEST_F(Accumulate, ComesAllTheWayBackInsideAYoyo) {
  handle = tweens.play(sequence(by(&x, 10.f, 1s).repeat(3).accumulate()).yoyo());
  tweens.update(4500ms);
  EXPECT_FLOAT_EQ(x, 15);
  run(handle);
  EXPECT_EQ(x, 0);
}

}  // namespace
}  // namespace anima::testing
