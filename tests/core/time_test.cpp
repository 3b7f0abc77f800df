#include <anima/core/time.hpp>

#include <gtest/gtest.h>

#include <cmath>
#include <type_traits>

namespace anima {
namespace {

using namespace std::chrono_literals;

std::int64_t steps_to_reach(Time length, Time step) {
  return (length.ticks() + step.ticks() - 1) / step.ticks();
}

TEST(Time, NeverComesFromABareNumber) {
  EXPECT_FALSE((std::is_constructible_v<Time, int>));
  EXPECT_FALSE((std::is_constructible_v<Time, double>));
}

TEST(Time, ReadsEveryChronoDuration) {
  EXPECT_EQ(Time(1s).ticks(), 705'600'000);
  EXPECT_EQ(Time(1ms).ticks(), 705'600);
  EXPECT_EQ(Time(2min), Time(120'000'000us));
  EXPECT_EQ(Time(1'500'000'000ns), Time(1.5s));
  EXPECT_EQ(Time(0.5ms), Time(500us));
  EXPECT_EQ(Time(std::chrono::duration<float>(0.1f)), Time(100ms));
  EXPECT_EQ(Time(-3ms).ticks(), -3 * 705'600);
}

TEST(Time, AWholeNumberOfStepsEndsOnThatStepAtEveryRate) {
  for (int hz = 1; hz <= 500; ++hz) {
    const auto rate = static_cast<float>(hz);
    for (const Time step : {frames(1, hz), seconds(1.f / rate), seconds(1.0 / hz)}) {
      for (const int n : {1, 2, 3, 7, 10, 30, hz, 3 * hz + 1, 10 * hz - 1}) {
        if (n == 0) continue;
        const auto count = static_cast<float>(n);
        ASSERT_EQ(steps_to_reach(frames(n, hz), step), n) << hz;
        ASSERT_EQ(steps_to_reach(seconds(count / rate), step), n) << hz;
        ASSERT_EQ(steps_to_reach(seconds(count * (1.f / rate)), step), n) << hz;
        ASSERT_EQ(steps_to_reach(seconds(n * (1.0 / hz)), step), n) << hz;
      }
      ASSERT_EQ(steps_to_reach(45min, step), 2700 * hz);
    }
  }
}

TEST(Time, AFloatOfWholeMillisecondsIsThoseMilliseconds) {
  for (int ms = 0; ms < 8000; ++ms) {
    ASSERT_EQ(seconds(static_cast<float>(ms) / 1000), Time(std::chrono::milliseconds(ms))) << ms;
  }
}

TEST(Time, SaturatesAndTakesNanAsZero) {
  EXPECT_EQ(seconds(NAN), Time{});
  EXPECT_EQ(seconds(INFINITY), Time::max());
  EXPECT_EQ(seconds(-1e300), -Time::max());
  EXPECT_EQ(Time(std::chrono::hours::max()), Time::max());
  EXPECT_EQ(Time::max() + Time::max(), Time::max());
  EXPECT_EQ(Time(1s) * NAN, Time{});
  EXPECT_EQ(Time(1s) * 1e300, Time::max());
  EXPECT_EQ(frames(1, 0), Time{});
  EXPECT_EQ(frames(0.5), frames(1, 120));
}

}  // namespace
}  // namespace anima
