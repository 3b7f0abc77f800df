#include <anima/core/constants.hpp>

#include "motion/playing.hpp"
#include "support/kernels.hpp"

namespace {

struct Panel {
  anima::Vec2 corner;
  anima::Color tint;
  int layer = 0;
  const char* name = "";
};

}  // namespace

template <>
struct anima::Tweenable<Panel> {
  static auto fields(Panel& panel) { return std::tie(panel.corner, panel.tint, panel.layer); }
};

namespace anima::testing {
namespace {

using Targets = Playing;

TEST_F(Targets, IntegersAreRoundedAndNeverWrap) {
  unsigned count = 1000;
  std::uint8_t level = 0;
  std::uint8_t lives = 3;
  tweens.play(parallel(to(&count, 0, 1s), to(&level, 255, 1s, ease::out_back), by(&lives, -9, 1s)));
  for (int frame = 1, before = 0; frame <= 60; ++frame, before = level) {
    tweens.update();
    ASSERT_GE(level, before);
    ASSERT_EQ(count, std::lround(1000 - frame * 1000 / 60.0));
  }
  EXPECT_EQ(level, 255);
  EXPECT_EQ(lives, 0);
}

TEST_F(Targets, EndsAreWrittenVerbatim) {
  std::int64_t huge = 0;
  double fine = 1e30;
  Color color{0.1f, 0.2f, 0.3f};
  x = 1e20f;
  tweens.play(parallel(to(&huge, (std::int64_t{1} << 60) + 1, 1s), to(&fine, 0.1, 1s),
                       to(&color, {0.7f, 0.1f, 0.9f, 0.3f}, 1s)));
  tweens.play(to(&x, 0.1f, 1s, ease::out_elastic));
  tweens.update(1s);
  EXPECT_EQ(huge, (std::int64_t{1} << 60) + 1);
  EXPECT_EQ(fine, 0.1);
  EXPECT_EQ(color, (Color{0.7f, 0.1f, 0.9f, 0.3f}));
  EXPECT_EQ(x, 0.1f);
}

TEST_F(Targets, FromEndsWhereTheValueWas) {
  x = 10;
  tweens.play(from(&x, 110.f, 1s));
  tweens.update(250ms);
  EXPECT_EQ(x, 85);
  tweens.update(1s);
  EXPECT_EQ(x, 10);
}

TEST_F(Targets, SnapWritesWholeNumbersAndRoundsHalvesUp) {
  tweens.play(parallel(to(&x, 5.f, 1s), to(&y, -5.f, 1s)).snap());
  tweens.update(500ms);
  EXPECT_EQ(x, 3);
  EXPECT_EQ(y, -2);
  run(tweens.play(to(&x, 7.6f, 1s).snap()));
  EXPECT_EQ(x, 8);
}

TEST_F(Targets, AnAngleTurnsTheShortestWay) {
  x = 350;
  y = 0.1f;
  tweens.play(parallel(turn_to(&x, 10.f, 1s), turn_to(&y, tau - 0.3f, 1s, {}, tau)));
  tweens.update(250ms);
  EXPECT_FLOAT_EQ(x, 355);
  EXPECT_NEAR(y, 0, 1e-6);
  tweens.update(1s);
  EXPECT_EQ(x, 10);
}

TEST_F(Targets, AUsersTypeMovesFieldByField) {
  Panel panel{.corner = {}, .tint = Color::hex(0), .name = "kept"};
  tweens.play(to(&panel, {{10, 20}, Color::hex(0xffffff), 4}, 1s));
  tweens.update(500ms);
  EXPECT_EQ(panel.corner, (Vec2{5, 10}));
  EXPECT_NEAR(panel.tint.g, 0.388573, 1e-4);
  EXPECT_EQ(panel.layer, 2);
  tweens.update(500ms);
  EXPECT_STREQ(panel.name, "kept");
}

TEST_F(Targets, FadingToClearKeepsTheHue) {
  Color color{1, 0, 0};
  tweens.play(to(&color, {0, 0, 0, 0}, 1s));
  tweens.update(500ms);
  EXPECT_NEAR(color.r, 1, 1e-4);
  EXPECT_EQ(color.a, 0.5f);
}

TEST_F(Targets, SetTakesFlagsAndEnums) {
  enum class Mood { calm, cross } mood = Mood::calm;
  bool visible = false;
  run(tweens.play(sequence(set(&visible, true), set(&mood, Mood::cross)).snap()));
  EXPECT_TRUE(visible && mood == Mood::cross);
}

TEST_F(Targets, NullTargetsAndNumbersThatAreNotFiniteKeepTheirTimeAndWriteNoNan) {
  float* nowhere = nullptr;
  x = 5;
  EXPECT_EQ(run(tweens.play(to(nowhere, 1.f, 1s))), 60);
  EXPECT_EQ(run(tweens.play(to(&x, not_a_number, 1s))), 60);
  EXPECT_EQ(run(tweens.play(sequence(by(&x, infinity, 1s), shake(&x, not_a_number, 1s)))), 120);
  EXPECT_EQ(x, 5);
  y = not_a_number;
  tweens.play(to(&y, 3.f, 1s));
  tweens.play(from_to(&x, -3e38f, 3e38f, 1s));
  tweens.update(500ms);
  EXPECT_EQ(y, 3);
  EXPECT_EQ(x, 0);
}

TEST_F(Targets, ShakesAndPunchesStayWithinTheirAmountAndEndWhereTheyBegan) {
  for (const bool reduced : {false, true}) {
    Vec2 place{1, 2};
    Bounds reach{place, place};
    float furthest = 0;
    tweens.set_reduce_motion(reduced);
    handle = tweens.play(parallel(shake(&place, {10, 0}, 1s), punch(&x, 10.f, 1s)));
    while (!handle.done()) {
      tweens.update(1ms);
      reach = {{std::min(reach.min.x, place.x), place.y},
               {std::max(reach.max.x, place.x), place.y}};
      furthest = std::max(furthest, x);
    }
    const float most = reduced ? 3.5f : 10;
    EXPECT_NEAR(furthest, most, 0.01);
    EXPECT_NEAR(reach.max.x - 1, 0.7 * most, 0.3 * most);
    EXPECT_NEAR(reach.min.x - 1, -0.7 * most, 0.3 * most);
    EXPECT_EQ(place, (Vec2{1, 2}));
    EXPECT_EQ(x, 0);
  }
}

TEST_F(Targets, AlongFollowsARouteAtEvenSpeed) {
  Vec2 place;
  tweens.play(along(&place, Route{{0, 0}, {30, 0}, {30, 0}, {30, 10}}, 1s));
  tweens.update(875ms);
  EXPECT_EQ(place, (Vec2{30, 5}));

  const Route ring({{10, 0}, {0, 10}, {-10, 0}, {0, -10}}, {.smooth = true, .closed = true});
  tweens.play(along(&place, ring, 1s));
  tweens.update(0s);
  for (int frame = 0; frame < 60; ++frame) {
    const Vec2 before = place;
    tweens.update();
    ASSERT_NEAR(length(place - before), ring.length() / 60, 0.01);
  }
  EXPECT_EQ(run(tweens.play(along(&place, Route{}, 1s))), 60);
  EXPECT_EQ(place, (Vec2{10, 0}));
}

TEST(Kernels, WriteAnArraysTweensAndNothingElseAsItsRunsAreBroken) {
  constexpr int count = 4'200;
  for_each_kernel([](bool) {
    for (const int step : {1, 3, -2}) {
      std::vector<float> values(std::size_t{count} * 3, -1);
      std::vector<float> expected = values;
      const auto place = [&](int i) { return step > 0 ? i * step : (i - count + 1) * step; };
      Tweener tweens;
      std::vector<Playback> plays(count);
      for (int i = 0; i < count; ++i) {
        plays[i] = tweens.play(from_to(&values[place(i)], 0.f, 4.f * static_cast<float>(i), 4s));
      }
      tweens.update(1s);
      for (int i = 0; i < count; ++i) expected[place(i)] = static_cast<float>(i) * 3;
      for (int i = 0; i + 50 < count; i += 101) {
        plays[i].cancel();
        expected[place(i)] = static_cast<float>(i);
        tweens.play(from_to(&values[place(i + 50)], 0.f, -8.f, 4s));
        expected[place(i + 50)] = -4;
      }
      tweens.update(1s);
      tweens.update(1s);
      EXPECT_EQ(values, expected);
    }
  });
}

TEST(Kernels, EveryCurveGivesItsOwnValuesOnEveryKernel) {
  std::vector<Ease> curves{ease::steps(7), ease::out_poly(2.5f), ease::overshoot(3),
                           [](float t) { return t * t; }};
  for (const std::string_view name : ease_names()) curves.push_back(*parse_ease(name));
  for_each_kernel([&](bool) {
    std::vector<float> values(curves.size() * 37);
    Tweener tweens;
    const auto frames_of = [](std::size_t i) { return static_cast<float>(3 + i % 37); };
    for (std::size_t i = 0; i < values.size(); ++i) {
      tweens.play(to(&values[i], 1.f, frames(frames_of(i)), curves[i / 37]));
    }
    for (int frame = 1; frame <= 40; ++frame) {
      tweens.update();
      for (std::size_t i = 0; i < values.size(); ++i) {
        ASSERT_NEAR(values[i], curves[i / 37](static_cast<float>(frame) / frames_of(i)), 1e-4) << i;
      }
    }
  });
}

}  // namespace
}  // namespace anima::testing
