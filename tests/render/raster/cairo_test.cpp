// Cairo samples 15 lines a pixel, so it is drawn several times larger to be a sharp judge.

#include <gtest/gtest.h>

#include "render/picture.hpp"
#include "support/kernels.hpp"

namespace anima::testing {
namespace {

constexpr int side = 48;

void expect_like_cairo(const DrawItem& item, int levels, int fineness = 8) {
  const DrawList list = list_of({item});
  const Picture ground(side, side, 0xff14121f);
  const Picture expected = drawn_by_cairo(list, ground, fineness);
  for_each_kernel(
      [&](bool) { EXPECT_LE(difference(drawn(list, ground), expected).worst, levels); });
}

TEST(AgainstCairo, RandomPolygonsAgreeWithinThreeLevels) {
  Dice dice(1);
  for (int i = 0; i < 40; ++i) {
    SCOPED_TRACE(i);
    const Outline outline = dice.lump();
    expect_like_cairo({&outline, dice.matrix(side, 50)}, 3);
  }
}

TEST(AgainstCairo, SelfCrossingPolygonsAgreeAsClosely) {
  Dice dice(2);
  for (int i = 0; i < 80; ++i) {
    SCOPED_TRACE(i);
    const Outline outline =
        dice.scribble(4 + i, i % 2 == 0 ? FillRule::nonzero : FillRule::evenodd);
    expect_like_cairo({&outline, dice.matrix(side, 60)}, 3);
  }
}

TEST(AgainstCairo, ContoursThatOverlapTouchOrRepeatAreCountedOnce) {
  for (const char* data : {
           "M12 1 18.5 21 1.5 8.6h21L5.5 21z",       // a five-pointed star
           "M2 2h14v14H2zM8 8h14v14H8z",             // two squares that overlap
           "M2 2h14v14H2zM8 8v14h14V8z",             // wound opposite ways
           "M2 2h14v14H2zM2 2h14v14H2z",             // one square twice
           "M2 2h14v14H2zM2 2v14h14V2z",             // there and back
           "M2 2h9v20H2zM11 2h9v20h-9z",             // side by side
           "M2 2h9v20H2zM11.1 2v20h9V2z",            // a hair apart, wound opposite ways
           "M2 2h20v20H2zM7 7h10v10H7z",             // one inside another
           "M2 2 22 22V2L2 22z",                     // a bow tie
           "M2 2h20v20H2v-9h9H2zM5 5h3H5zM9 9h.01z"  // spikes with no area
       }) {
    for (const FillRule rule : {FillRule::nonzero, FillRule::evenodd}) {
      SCOPED_TRACE(data);
      const Result<Outline> outline = Outline::path(data, rule);
      ASSERT_TRUE(outline);
      expect_like_cairo({&*outline, {1.9F, 0, 0, 1.9F, 0.7F, 0.45F}}, 3);
      expect_like_cairo({&*outline, {1.6F, 0.3F, -0.3F, 1.6F, 7.3F, 0.2F}}, 3);
    }
  }
}

TEST(AgainstCairo, GradientsMixStraightColourAndAlpha) {
  Dice dice(3);
  const Outline square = Outline::rectangle({{-1, -0.8F}, {1, 1.2F}});
  for (int i = 0; i < 40; ++i) {
    SCOPED_TRACE(i);
    // It covers the picture, so only the fill is compared.
    const Affine matrix = Affine::translate({24, 24}) * Affine::rotate(dice.between(0, 360)) *
                          Affine::scale(dice.between(36, 50), dice.between(44, 60));
    expect_like_cairo({&square, matrix, dice.fill(), dice.between(0.2F, 1)}, 2, 1);
  }
}

TEST(AgainstCairo, ATangleTooDenseToResolveIsRightOnAverage) {
  Dice dice(4);
  const Outline outline = dice.scribble(3000, FillRule::nonzero);
  const DrawList list = list_of({{&outline, {180, 0, 0, 180, 128, 128}}});
  const Picture expected = drawn_by_cairo(list, {256, 256});
  EXPECT_LT(difference(drawn(list, {256, 256}), expected).mean, 16);
}

}  // namespace
}  // namespace anima::testing
