#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <random>

#include "shape/path_measures.hpp"

namespace anima::testing {
namespace {

Path circle(float radius) { return Path().add_circle({50, 50}, radius); }

Stroke round_pen(float width) {
  return {.width = width, .cap = LineCap::round, .join = LineJoin::round};
}

/// A round pen covers just the points within half its width of the path.
void expect_round_pen_goes_by_distance(const Path& path, float width) {
  const std::vector<Vec2> samples = samples_of(path, 300);
  const Ink ink = stroked(path, round_pen(width));
  const Outline kept = path.stroked(round_pen(width));
  for (int i = 0; i < Ink::side * Ink::side; i += 37) {
    const int x = i % Ink::side;
    const int y = i / Ink::side;
    const Vec2 centre{static_cast<float>(x) + 0.5F, static_cast<float>(y) + 0.5F};
    float least = 1e9F;
    for (const Vec2& sample : samples) {
      const float dx = sample.x - centre.x;
      const float dy = sample.y - centre.y;
      if (dx * dx + dy * dy < least) least = dx * dx + dy * dy;
    }
    const float past = std::sqrt(least) - width / 2;
    if (std::abs(past) < 0.9F) continue;
    ASSERT_NEAR(ink.at(x, y), past < 0 ? 1 : 0, 0.02) << x << ", " << y;
    ASSERT_EQ(kept.contains(centre), past < 0) << x << ", " << y;
    ASSERT_EQ(path.stroke_contains(round_pen(width), centre), past < 0) << x << ", " << y;
  }
}

TEST(Stroke, CapsAddNothingOrADiscOrASquare) {
  const Path line = parsed("M20 30 L68 66");
  EXPECT_NEAR(stroked(line, {.width = 10}).area(), 600, 0.5);
  EXPECT_NEAR(stroked(line, {.width = 10, .cap = LineCap::round}).area(), 600 + 25 * pi, 2);
  EXPECT_NEAR(stroked(line, {.width = 10, .cap = LineCap::square}).area(), 700, 0.5);
}

TEST(Stroke, JoinsFillASquareCornerWithASquareOrAQuarterDiscOrATriangle) {
  const Path square = parsed("M20 20 H80 V80 H20 Z");
  const float without = 70 * 70 - 50 * 50 - 4 * 25;
  EXPECT_NEAR(stroked(square, {.width = 10}).area(), without + 100, 0.1);
  EXPECT_NEAR(stroked(square, {.width = 10, .join = LineJoin::round}).area(), without + 25 * pi, 2);
  EXPECT_NEAR(stroked(square, {.width = 10, .join = LineJoin::bevel}).area(), without + 50, 0.2);
}

TEST(Stroke, AMiterPastItsLimitIsABevel) {
  // The miter of a right angle is √2 widths long.
  const Path corner = parsed("M20 20 H80 V80");
  EXPECT_NEAR(stroked(corner, {.width = 10, .miter_limit = 1.42F}).area(), 1200, 0.1);
  EXPECT_NEAR(stroked(corner, {.width = 10, .miter_limit = 1.41F}).area(), 1187.5, 0.1);
}

TEST(Stroke, AContourOfNoLengthIsOnlyItsCaps) {
  for (const char* data : {"M50 50 Z", "M50 50 L50 50", "M50 50 C50 50 50 50 50 50"}) {
    EXPECT_EQ(stroked(parsed(data), {.width = 20}).area(), 0) << data;
    EXPECT_NEAR(stroked(parsed(data), round_pen(20)).area(), 100 * pi, 4) << data;
    EXPECT_NEAR(stroked(parsed(data), {.width = 20, .cap = LineCap::square}).area(), 400, 0.1);
  }
  EXPECT_EQ(stroked(Path().move_to({50, 50}), round_pen(20)).area(), 0);
}

TEST(Stroke, ACircleGivesARingOrADiscIfItsRadiusIsUnderHalfTheWidth) {
  EXPECT_NEAR(stroked(circle(30), {.width = 10}).area(), pi * (35 * 35 - 25 * 25), 5);
  const Ink disc = stroked(circle(4), {.width = 40});
  EXPECT_NEAR(disc.area(), pi * 24 * 24, 8);
  EXPECT_EQ(disc.at(50, 50), 1);
}

TEST(Stroke, IsSquashedWithItsShape) {
  const Ink ink = stroked(circle(30), {.width = 16}, Affine::scale(1, 0.25F));
  EXPECT_NEAR(ink.area(), pi * (38 * 38 - 22 * 22) / 4, 2);
  // The top of the ring runs from 12 / 4 to 28 / 4.
  EXPECT_NEAR(ink.at(50, 2), 0, 0.05);
  EXPECT_EQ(ink.at(50, 5), 1);
  EXPECT_NEAR(ink.at(50, 7), 0, 0.05);
}

TEST(Stroke, GoesRoundCuspsAndTightBends) {
  for (const char* data :
       {"M20 80 C80 20 20 20 80 80", "M20 50 C110 50 -10 50 60 50", "M20 50 L80 50 L30 50",
        "M30 80 C95 10 5 10 70 80", "M20 40 Q130 50 20 60", "M40 50 L42 50 L42 52 L40 52",
        "M20 20 C20 20 80 20 80 80", "M20 20 C80 80 80 80 80 80"}) {
    SCOPED_TRACE(data);
    expect_round_pen_goes_by_distance(parsed(data), 22);
  }
}

TEST(Stroke, CoversWhatIsWithinHalfItsWidthOfRandomPaths) {
  std::mt19937 engine(7);
  const auto between = [&](int low, int high) {
    return static_cast<float>(low + static_cast<int>(engine() % (high - low)));
  };
  for (int round = 0; round < 18; ++round) {
    SCOPED_TRACE(round);
    const int spread = round % 3 == 0 ? 6 : 35;
    const auto point = [&] {
      return Vec2{between(50 - spread, 50 + spread), between(50 - spread, 50 + spread)};
    };
    Path path;
    path.move_to(point());
    for (int i = 0; i < 3; ++i) {
      const std::array p{point(), point(), point()};
      engine() % 3 == 0 ? path.line_to(p[0]) : path.cubic_to(p[0], p[1], p[2]);
    }
    if (round % 2 == 0) path.close();
    expect_round_pen_goes_by_distance(path, between(3, 40));
  }
}

TEST(Stroke, DrawsNothingForNumbersThatMeanNothing) {
  const float nan = std::numeric_limits<float>::quiet_NaN();
  for (const float width : {0.F, -3.F, nan, std::numeric_limits<float>::infinity()}) {
    EXPECT_EQ(stroked(circle(30), round_pen(width)).area(), 0);
  }
  EXPECT_EQ(stroked(circle(30).line_to({nan, 0}), round_pen(4)).area(), 0);
}

TEST(Dashes, AreDrawnAndSkippedInTurnFromTheirOffset) {
  const Path line = parsed("M0 51 H100");
  const std::array<float, 3> odd{10, 5, 20};
  const Ink ink = stroked(line, {.width = 2, .dash = odd, .dash_offset = 4});
  // Drawn from -4 to 6, 11 to 31, 41 to 46, 66 to 76 and 81 to 101.
  for (const int x : {0, 5, 11, 30, 41, 45, 66, 75, 81, 99}) EXPECT_EQ(ink.at(x, 50), 1) << x;
  EXPECT_NEAR(ink.area(), 2 * (6 + 20 + 5 + 10 + 19), 0.1);
  EXPECT_EQ(stroked(line, {.width = 2, .dash = odd, .dash_offset = -66}).pixels, ink.pixels);
}

TEST(Dashes, OfNoLengthAreDots) {
  const std::array<float, 2> dots{0, 20};
  const Ink ink = stroked(parsed("M10 50 H95"), {.width = 8, .cap = LineCap::square, .dash = dots});
  EXPECT_NEAR(ink.area(), 5 * 64, 0.1);
}

TEST(Dashes, JoinAcrossTheStartOfAClosedContour) {
  const std::array<float, 2> dash{20, 40};
  const Ink ink =
      stroked(parsed("M20 20 H80 V80 H20 Z"), {.width = 10, .dash = dash, .dash_offset = 10});
  EXPECT_NEAR(ink.area(), 4 * 200, 0.1);
  EXPECT_EQ(ink.at(15, 15), 1);
}

TEST(Dashes, ThatAreNegativeOrZeroOrTooManyGiveASolidLine) {
  for (const std::array<float, 2> dash : {std::array{5.F, -1.F}, {0, 0}, {1e-6F, 1e-6F}}) {
    EXPECT_NEAR(stroked(parsed("M0 51 H100"), {.width = 2, .dash = dash}).area(), 200, 0.1);
  }
}

TEST(Trim, TakesAShareOfAllContoursEndToEnd) {
  const Path lines = parsed("M0 11 H60 M0 31 H20");
  const Ink ink = stroked(lines, {.width = 2, .trim_start = 0.5F, .trim_end = 0.875F});
  EXPECT_NEAR(ink.area(), 60, 0.1);
  for (const auto [x, y] : {std::array{40, 10}, {59, 10}, {0, 30}, {9, 30}}) {
    EXPECT_EQ(ink.at(x, y), 1);
  }
  Stroke none = round_pen(8);
  none.trim_start = none.trim_end = 0.5F;
  EXPECT_EQ(stroked(lines, none).area(), 0);
}

TEST(Trim, RunsClockwiseFromTheTopAndWraps) {
  Path piece;
  piece.set_cut(circle(30), {.trim_end = 0.25F, .trim_offset = -1.125F});
  ASSERT_EQ(piece.contour_ends().size(), 1U);
  const float side = 30 * std::sqrt(0.5F);
  expect_at(piece.points().front(), {50 - side, 50 - side});
  expect_at(piece.points().back(), {50 + side, 50 - side});
  EXPECT_NEAR(piece.length(), 15 * pi, 0.01);
}

TEST(Trim, LeavesDashesWhereTheyAre) {
  const std::array<float, 1> dash{10};
  const Ink ink = stroked(parsed("M0 51 H100"), {.width = 2, .dash = dash, .trim_start = 0.25F});
  EXPECT_NEAR(ink.area(), 2 * 35, 0.1);
  for (const int x : {25, 29, 40, 49}) EXPECT_EQ(ink.at(x, 50), 1) << x;
}

TEST(Trim, GoesByDistanceAndNotByACurvesOwnPace) {
  Path piece;
  piece.set_cut(parsed("M0 0 C1 0 2 0 100 0"), {.trim_start = 0.3F, .trim_end = 0.6F});
  expect_at(piece.points().front(), {30, 0});
  expect_at(piece.points().back(), {60, 0});
}

}  // namespace
}  // namespace anima::testing
