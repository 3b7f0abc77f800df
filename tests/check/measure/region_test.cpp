#include "check/measure/region.hpp"

#include <anima/core/constants.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <random>

#include "check/measure/cover.hpp"
#include "check/measure/nearest.hpp"

namespace anima::check {
namespace {

Region region_of(const Outline& outline, const Affine& matrix = {}, double spacing = 1.0 / 128) {
  const DrawItem item{.outline = &outline, .matrix = matrix};
  Region region{spacing};
  region.include({&item, 1});
  return region;
}

TEST(Region, HasTheAreaOfItsOutlineUnderAnyMatrix) {
  const Outline square = Outline::rectangle({{-1, -1}, {1, 1}});
  EXPECT_NEAR(region_of(square).area(), 4, 1e-6);
  EXPECT_NEAR(region_of(square, Affine::rotate(33) * Affine::scale(-2, 0.25f)).area(), 2, 1e-3);
  EXPECT_NEAR(region_of(Outline::circle(1)).area(), pi, 0.01);
}

TEST(Region, FollowsTheFillRule) {
  const char* const nested = "M0 0H4V4H0Z M1 1H3V3H1Z";
  EXPECT_NEAR(region_of(*Outline::path(nested)).area(), 16, 1e-6);
  EXPECT_NEAR(region_of(*Outline::path(nested, FillRule::evenodd)).area(), 12, 1e-6);
}

TEST(Region, CountsWhatTwoOutlinesShareOnce) {
  const Outline square = Outline::rectangle({{0, 0}, {2, 2}});
  Region both = region_of(square);
  const Region moved = region_of(square, Affine::translate({1, 1}));
  EXPECT_NEAR(overlap(both, moved), 1.0 / 7, 1e-6);
  const DrawItem item{.outline = &square, .matrix = Affine::translate({1, 1})};
  both.include({&item, 1});
  EXPECT_NEAR(both.area(), 7, 1e-6);
}

TEST(Region, ComparesAtOneScaleWhateverTheSpacings) {
  const Outline disc = Outline::circle(1);
  const Region fine = region_of(disc, {}, 0.001);
  const Region coarse = region_of(disc, Affine::scale(1.1f), 0.02);
  EXPECT_NEAR(overlap(fine, coarse), 1 / 1.21, 2e-3);
  EXPECT_NEAR(overlap(coarse, fine), 1 / 1.21, 2e-3);
}

TEST(Region, StaysSmallForWildMatrices) {
  const Outline disc = Outline::circle(1);
  EXPECT_EQ(region_of(disc, Affine::scale(NAN)).area(), 0);
  EXPECT_EQ(region_of(disc, Affine::scale(0)).area(), 0);
  EXPECT_GT(region_of(disc, Affine::scale(1e30f)).area(), 1e30);
}

TEST(Cover, JoinsItsPiecesAndGivesWhatTheyLeaveOfAnother) {
  const Outline square = Outline::rectangle({{0, 0}, {1, 1}});
  const auto square_at = [&](float x) { return region_of(square, Affine::translate({x, 0})); };
  const Region bar = region_of(square, Affine::scale(4, 1));
  Cover cover;
  cover.reset({{0, 0}, {4, 1}}, bar.spacing());
  cover.add(square_at(2));
  cover.add(square_at(0.5f));
  EXPECT_NEAR(cover.area_left_of(bar), 2, 1e-6);
  EXPECT_FALSE(cover.hides({{1, 0.25f}, {2.5f, 0.75f}}));
  cover.add(square_at(1.25f));
  EXPECT_NEAR(cover.area_left_of(bar), 1.5, 1e-6);
  EXPECT_TRUE(cover.hides({{1, 0.25f}, {2.5f, 0.75f}}));
}

TEST(NearestRegions, FindsWhatTryingEveryPairFindsForAFractionOfTheWork) {
  // Boxes with a corner at the origin share the box of their lesser sides.
  const Outline square = Outline::rectangle({{0, 0}, {1, 1}});
  std::mt19937 random{1};
  std::vector<Vec2> sides(600);
  std::vector<Region> regions;
  for (Vec2& side : sides) {
    side =
        Vec2{static_cast<float>(16 + random() % 48), static_cast<float>(16 + random() % 48)} / 16;
    regions.push_back(region_of(square, Affine::scale(side.x, side.y), 1.0 / 16));
  }
  std::vector<const Region*> pointers(regions.size());
  std::ranges::transform(regions, pointers.begin(), [](const Region& region) { return &region; });
  const double every_pair = 600.0 * 599 / 2 * steps_to_compare(regions[0], regions[1]);
  Budget budget{every_pair / 3};
  const std::vector<Nearest> nearest = nearest_regions(pointers, 0.8, budget);
  for (std::size_t a = 0; a < sides.size(); ++a) {
    double best = 0;
    for (std::size_t b = 0; b < sides.size(); ++b) {
      const double both = std::min(sides[a].x, sides[b].x) * std::min(sides[a].y, sides[b].y);
      const double either = sides[a].x * sides[a].y + sides[b].x * sides[b].y - both;
      if (a != b) best = std::max(best, both / either);
    }
    ASSERT_NEAR(nearest[a].overlap, best, 1e-6) << a;
    ASSERT_EQ(nearest[a].untried_overlap, 0) << a;
  }
}

}  // namespace
}  // namespace anima::check
