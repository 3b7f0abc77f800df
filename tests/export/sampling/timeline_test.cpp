#include "export/sampling/timeline.hpp"

#include <anima/asset.hpp>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <string>

#include "export/output/formats.hpp"

namespace anima::exports {
namespace {

using namespace std::chrono_literals;

/// A dot with a clip of that many seconds.
class Timed {
 public:
  Timed(double duration, bool loop)
      : library_(*parse_library("figure = [{name = 'dot', clips = ['go'], part = [{name = 'a'}]}]\n"
                                "clip = [{name = 'go', duration = " +
                                std::to_string(duration) + (loop ? ", loop = true}]" : "}]"))) {}

  [[nodiscard]] Scene scene() const { return {library_.figure("dot"), library_.clip("go")}; }

 private:
  Library library_;
};

void expect_sound(const Scene& scene, double duration, double fps, Clock clock) {
  SCOPED_TRACE(std::to_string(duration) + " s at " + std::to_string(fps));
  const std::vector<Frame> made = *timeline(scene, fps, clock);
  long total = 0;
  for (std::size_t i = 0; i < made.size(); ++i) {
    EXPECT_GE(made[i].duration, clock.shortest);
    EXPECT_TRUE(i == 0 || made[i - 1].time < made[i].time);
    total += made[i].duration;
  }
  EXPECT_EQ(total, std::max<long>(std::lround(duration * clock.units_per_second), clock.shortest));
  if (scene.loops()) {
    EXPECT_LT(made.back().time, seconds(duration));
  } else {
    EXPECT_EQ(made.back().time, seconds(duration));
  }
}

TEST(Timeline, DurationsAddUpAndNoneIsTooShortAtAnyLengthAndRate) {
  for (const double duration : {0.001, 0.019, 0.031, 0.05, 0.333, 0.77, 1.0, 3.2, 9.991}) {
    for (const bool loop : {false, true}) {
      const Timed timed{duration, loop};
      for (const double fps : {0.1, 1.0, 12.5, 29.97, 30.0, 49.0, 50.0, 60.0, 1000.0}) {
        expect_sound(timed.scene(), duration, fps, {});
        expect_sound(timed.scene(), duration, fps, gif_clock);
      }
    }
  }
}

TEST(Timeline, CutsALoopIntoEqualSteps) {
  const Timed timed{1, true};
  const std::vector<Frame> made = *timeline(timed.scene(), 3.9);
  ASSERT_EQ(made.size(), 4U);
  EXPECT_EQ(made[3].time, Time{750ms});
  EXPECT_EQ(made[3].duration, 250);
}

TEST(Timeline, TakesTenThousandFramesAndNoMore) {
  const Timed timed{100, true};
  EXPECT_EQ(timeline(timed.scene(), 100)->size(), 10'000U);
  EXPECT_THAT(timeline(timed.scene(), 100.01).error().message(), ::testing::HasSubstr("10,000"));
}

}  // namespace
}  // namespace anima::exports
