#include "check/region.hpp"

#include <anima/core/constants.hpp>

#include <gtest/gtest.h>

#include <cmath>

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
  EXPECT_NEAR(both.shared_area(moved), 1, 1e-6);
  EXPECT_NEAR(overlap(both, moved), 1.0 / 7, 1e-6);
  both.include(moved);
  EXPECT_NEAR(both.area(), 7, 1e-6);
}

TEST(Region, ComparesAtOneScaleWhateverTheSpacings) {
  const Outline disc = Outline::circle(1);
  const Region fine = region_of(disc, {}, 0.001);
  const Region coarse = region_of(disc, Affine::scale(1.1f), 0.02);
  EXPECT_NEAR(overlap(fine, coarse), 1 / 1.21, 2e-3);
  EXPECT_NEAR(overlap(coarse, fine, 0.8), 1 / 1.21, 2e-3);
  EXPECT_EQ(overlap(coarse, fine, 0.9), 0);
}

TEST(Region, StaysSmallForWildMatrices) {
  const Outline disc = Outline::circle(1);
  EXPECT_EQ(region_of(disc, Affine::scale(NAN)).area(), 0);
  EXPECT_EQ(region_of(disc, Affine::scale(0)).area(), 0);
  EXPECT_GT(region_of(disc, Affine::scale(1e30f)).area(), 1e30);
}

}  // namespace
}  // namespace anima::check
