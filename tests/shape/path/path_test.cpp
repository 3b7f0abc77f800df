// Paths, and morphs between them.

#include <gmock/gmock.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "shape/path_measures.hpp"

namespace anima::testing {
namespace {

using ::testing::HasSubstr;

Path star(float turn) {
  Path path;
  for (int i = 0; i < 10; ++i) {
    const Vec2 point = Vec2{50, 50} + Affine::rotate(turn + 36 * static_cast<float>(i)) *
                                          Vec2{0, i % 2 == 0 ? -40.F : -20.F};
    i == 0 ? path.move_to(point) : path.line_to(point);
  }
  return path.close();
}

Path morphed(std::span<const Path> paths, float weight) {
  Path path;
  path.set_morph(paths[0], paths.subspan(1, 1), {&weight, 1});
  return path;
}

TEST(Path, HasTheLengthOfItsLinesAndCurves) {
  EXPECT_FLOAT_EQ(parsed("M0 0 H3 V4 Z M9 9 h2").length(), 14);
  EXPECT_NEAR(Path().add_circle({}, 10).length(), 20 * pi, 1e-3);
  EXPECT_NEAR(Path().add_rectangle({{0, 0}, {30, 20}}, 5).length(), 60 + 10 * pi, 0.01);
  // y = x², from 0 to 1.
  EXPECT_NEAR(Path().quad_to({0.5F, 0}, {1, 1}).length(), std::sqrt(5) / 2 + std::asinh(2) / 4,
              1e-4);
}

TEST(Path, IsFilledAsIfClosedUnderEitherRule) {
  EXPECT_NEAR(filled(parsed("M10 10 H50 V50")).area(), 800, 0.2);
  const Path nested = parsed("M10 10 H50 V50 H10 Z M20 20 H40 V40 H20 Z");
  EXPECT_NEAR(filled(nested).area(), 1600, 0.1);
  EXPECT_NEAR(filled(nested, FillRule::evenodd).area(), 1200, 0.1);
  EXPECT_FALSE(nested.filled(FillRule::evenodd).contains({30, 30}));
  EXPECT_TRUE(nested.filled().contains({30, 30}));
}

TEST(Path, AroundAnOutlineStartsAtItsTopAndRunsClockwise) {
  const std::array<Vec2, 4> backward{{{0, 0}, {0, 10}, {30, 10}, {30, 0}}};
  const Path box = Path::around(Outline::polygon(backward));
  expect_at(box.points()[0], {15, 0});
  expect_at(box.points()[3], {30, 0});
  EXPECT_FLOAT_EQ(box.length(), 80);

  const Path arch = Path::around(*Outline::path("M0 0 Q10 -20 20 0 Z"));
  expect_at(arch.points()[0], {10, -10});
  expect_at(arch.points()[3], {20, 0});
}

TEST(Morph, AddsEachFormsWeightedChangeToTheBase) {
  const std::array forms{parsed("M0 0 L10 8"), parsed("M2 0 L20 0"), parsed("M0 0 L1 1 L2 2")};
  Path path;
  path.set_morph(parsed("M0 0 L10 0"), forms, std::array{0.5F, 2.F, 1.F});
  expect_at(path.points().front(), {4, 0});
  expect_at(path.points().back(), {30, 4});
}

TEST(Morph, MatchingChangesNoShape) {
  const std::array before{Path().add_circle({50, 50}, 30), star(10),
                          Path().add_rectangle({{20, 30}, {90, 60}}, 6)};
  std::array after = before;
  ASSERT_TRUE(match_paths(after));
  for (std::size_t i = 0; i < before.size(); ++i) {
    EXPECT_EQ(after[i].points().size(), after[0].points().size());
    EXPECT_NEAR(after[i].length(), before[i].length(), 0.01);
    const Ink was = filled(before[i]);
    const Ink is = filled(after[i]);
    for (int k = 0; k < 100 * 100; ++k) {
      ASSERT_NEAR(is.at(k % 100, k / 100), was.at(k % 100, k / 100), 0.12);
    }
  }
  expect_at(after[0].points()[0], {50, 20});
}

TEST(Morph, ACircleBecomesAStarWithoutTwisting) {
  for (const float turn : {0.F, 100.F, 180.F, 290.F}) {
    for (const float mirror : {1.F, -1.F}) {
      std::array paths{Path().add_circle({50, 50}, 30), star(turn)};
      paths[1].transform({mirror, 0, 0, 1, 50 - 50 * mirror, 0});
      ASSERT_TRUE(match_paths(paths));
      // Each point moves nearly along its own radius.
      for (std::size_t i = 0; i < paths[0].points().size(); i += 3) {
        const Vec2 from = paths[0].points()[i] - Vec2{50, 50};
        const Vec2 to = paths[1].points()[i] - Vec2{50, 50};
        ASSERT_GT(dot(from, to) / length(from) / length(to), std::cos(10 * pi / 180)) << turn;
      }
    }
  }
}

TEST(Morph, AnOpenFormIsReversedIfThatIsNearer) {
  std::array paths{parsed("M0 0 L10 0"), parsed("M10 4 L5 4 L0 4")};
  ASSERT_TRUE(match_paths(paths));
  const Path halfway = morphed(paths, 0.5F);
  expect_at(halfway.points().front(), {0, 2});
  expect_at(halfway.points().back(), {10, 2});
}

TEST(Morph, RefusesFormsThatCannotPairAndChangesNothing) {
  const auto reason = [](const Path& form) {
    std::array paths{parsed("M0 0 H9 V9 Z"), form};
    const Result<void> result = match_paths(paths);
    EXPECT_EQ(paths[0].points().size(), 9U);
    return result ? "" : std::string(result.error().message());
  };
  EXPECT_THAT(reason(parsed("M0 0 H5")), HasSubstr("closed in the base and open in a form"));
  EXPECT_THAT(reason(parsed("M0 0 H5 V5 Z M7 7 H9 V9 Z")), HasSubstr("as many contours"));
  EXPECT_THAT(reason(Path()), HasSubstr("draws nothing"));
}

}  // namespace
}  // namespace anima::testing
