#include <anima/stage/fixed_step.hpp>

#include <gtest/gtest.h>

namespace anima {
namespace {

using namespace std::chrono_literals;

TEST(FixedStep, DoesNotDriftOverTenHours) {
  FixedStep clock;
  int steps = 0;
  for (int i = 0; i < 10 * 3600 * 25; ++i) steps += clock.advance(7ms) + clock.advance(33ms);
  EXPECT_EQ(steps, 10 * 3600 * 60);
  EXPECT_EQ(clock.fraction(), 0);
}

TEST(FixedStep, GivesTheFractionOfTheNextStep) {
  FixedStep clock{{.step = 10ms}};
  EXPECT_EQ(clock.advance(25ms), 2);
  EXPECT_FLOAT_EQ(clock.fraction(), 0.5f);
  EXPECT_EQ(clock.advance(-1s), 0);
  EXPECT_EQ(clock.advance(5ms), 1);
}

TEST(FixedStep, DropsWhatAStallLeavesBeyondItsCap) {
  FixedStep clock{{.step = 10ms, .max_steps = 3}};
  EXPECT_EQ(clock.advance(1h), 3);
  EXPECT_EQ(clock.advance(10ms), 1);
  EXPECT_EQ(clock.advance(Time::max()), 3);
}

TEST(FixedStep, AStepOfZeroCountsAsOneFrame) {
  FixedStep clock{{.step = 0ms}};
  EXPECT_EQ(clock.advance(50ms), 3);
}

}  // namespace
}  // namespace anima
