// Outlines that cross themselves: those that are untangled once, and those whose area is summed.

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <future>
#include <string>

#include "render/geometry/placer.hpp"
#include "render/picture.hpp"
#include "shape/outline_access.hpp"
#include "support/allocations.hpp"
#include "support/kernels.hpp"

namespace anima::testing {
namespace {

using detail::cross;
using detail::OutlineAccess;

constexpr std::array rules{FillRule::nonzero, FillRule::evenodd};

Outline as_set(std::span<const Vec2> corners, FillRule rule) {
  Outline outline;
  outline.set_polygon(corners, rule);
  return outline;
}

/// The same square again and again, a pixel inside the borders of a larger one.
std::vector<Vec2> laps_of_square(int laps, float side) {
  const float far = side - 1;
  std::vector<Vec2> corners;
  for (int lap = 0; lap < laps; ++lap) {
    corners.insert(corners.end(), {{1, 1}, {far, 1}, {far, far}, {1, far}});
  }
  return corners;
}

/// By trying every pair of sides.
bool crosses_itself(std::span<const Vec2> corners) {
  const auto at = [&](std::size_t i) { return corners[i % corners.size()]; };
  const auto straddles = [&](std::size_t side, std::size_t other) {
    const Vec2 along = at(side + 1) - at(side);
    return cross(along, at(other) - at(side)) * cross(along, at(other + 1) - at(side)) < 0;
  };
  for (std::size_t a = 0; a < corners.size(); ++a) {
    for (std::size_t b = a + 2; b < corners.size() && b + 1 < a + corners.size(); ++b) {
      if (straddles(a, b) && straddles(b, a)) return true;
    }
  }
  return false;
}

TEST(Untangled, AWobblyRingIsSimpleJustWhenNoTwoOfItsSidesCross) {
  Dice dice(52);
  int simple = 0;
  for (int i = 0; i < 600; ++i) {
    std::vector<Vec2> corners(5 + dice.below(60));
    const float laps = i % 10 == 0 ? 2 : i % 2 == 0 ? 1 : -1;
    const float step = 360 * laps / static_cast<float>(corners.size());
    const float wobble = dice.between(0, 1.5F) * step;
    float angle = 0;
    for (Vec2& corner : corners) {
      corner = Affine::rotate((angle += step) + dice.between(-1, 1) * wobble) *
               Vec2{dice.between(0.9F, 1), 0};
    }
    const Outline outline = Outline::polygon(corners);
    EXPECT_EQ(OutlineAccess::data(outline).simple, !crosses_itself(corners)) << i;
    simple += crosses_itself(corners) ? 0 : 1;
  }
  EXPECT_GT(simple, 150);
  EXPECT_LT(simple, 450);
}

TEST(Untangled, AnOutlineThatCrossesOrTouchesIsPlacedWithNoWorkAtAll) {
  for (const char* data : {"M12 1 18.5 21 1.5 8.6h21L5.5 21z", "M2 2h9v20H2zM11 2h9v20h-9z",
                           "M2 2h8v20H2zM12 2v20a5 10 0 0 0 0-20z"}) {
    const Outline original = *Outline::path(data);
    const Outline copy = original;  // NOLINT(performance-unnecessary-copy-initialization)
    detail::Placer placer;
    const std::size_t before = allocations();
    const detail::Contours contours =
        placer.place({&copy, Affine::scale(2)}, {.clip = {{}, {64, 64}}});
    EXPECT_TRUE(contours.simple) << data;
    EXPECT_EQ(allocations(), before) << data;
  }
}

TEST(Untangled, CurvesThatCrossAreUntangledOnceForALargeSizeWhicheverThreadAsks) {
  const Outline discs =
      *Outline::path("M0 1a1 1 0 0 1 2 0 1 1 0 0 1-2 0M1 1a1 1 0 0 1 2 0 1 1 0 0 1-2 0");
  for (const float scale : {200.F, 700.F}) {
    const auto corners = [&] {
      detail::Placer placer;
      const detail::Contours contours = placer.place(
          {&discs, Affine::translate({9, 9}) * Affine::scale(scale)}, {.clip = {{}, {3000, 3000}}});
      EXPECT_TRUE(contours.simple);
      return contours.points.data();
    };
    std::future<const Vec2*> other = std::async(std::launch::async, corners);
    const Vec2* const first = corners();
    EXPECT_EQ(other.get(), first);
    const std::size_t before = allocations();
    EXPECT_EQ(corners(), first);
    EXPECT_EQ(allocations(), before);
  }
}

TEST(Untangled, PolygonsOnAGridAgreeWithCairoThoughTheirSidesTouchAndOverlap) {
  Dice dice(51);
  for (int i = 0; i < 120; ++i) {
    std::string data;
    for (int contour = 0; contour <= i % 3; ++contour) {
      data += 'M';
      for (int corner = 0; corner < 3 + i % 5; ++corner) {
        data += std::to_string(dice.below(6)) + ' ' + std::to_string(dice.below(6)) + ' ';
      }
    }
    const Outline outline = *Outline::path(data, rules[i % 2]);
    const DrawList list = list_of({{&outline, {3.7F, 0.4F, -0.4F, 3.7F, 2.3F, 0.6F}}});
    EXPECT_LE(difference(drawn(list, {22, 22}), drawn_by_cairo(list, {22, 22}, 8)).worst, 3)
        << data;
  }
}

TEST(Untangled, DiscsThatOverlapStayRoundAndRightWhenTheyAreHuge) {
  // Unit discs one apart share a lens of area 2π/3 - √3/2.
  const char* data = "M0 1a1 1 0 0 1 2 0 1 1 0 0 1-2 0M1 1a1 1 0 0 1 2 0 1 1 0 0 1-2 0";
  for (const auto& [rule, area] : {std::pair{rules[0], 5.054816}, {rules[1], 3.826446}}) {
    const Outline outline = *Outline::path(data, rule);
    const double ink = drawn(list_of({{&outline, Affine::scale(300)}}), {900, 600}).ink();
    // The edge is under 4,000 pixels long, and may lie 0.04 inside on average.
    EXPECT_NEAR(ink, area * 300 * 300, 160);
  }
}

TEST(Untangled, ContoursThatRunTheWrongWayAreRightAtEverySize) {
  // Discs of radius 1, one clockwise and one not, and within the first one of radius 0.5,
  // clockwise.
  const char* data =
      "M0 1a1 1 0 0 1 2 0 1 1 0 0 1-2 0M.5 1a.5 .5 0 0 1 1 0 .5 .5 0 0 1-1 0"
      "M2.01 1a1 1 0 0 0 2 0 1 1 0 0 0-2 0";
  for (const auto& [rule, area] : {std::pair{rules[0], 6.283185}, {rules[1], 5.497787}}) {
    const Outline outline = *Outline::path(data, rule);
    for (const float scale : {10.F, 200.F}) {
      const double ink = drawn(list_of({{&outline, Affine::scale(scale)}}), {803, 400}).ink();
      // The edge is under 16 units long.
      EXPECT_NEAR(ink, area * scale * scale, 16 * scale * 0.04);
    }
  }
}

TEST(SummedArea, AnyWindingGoesByTheFillRule) {
  for (const int laps : {2, 3, 4, 256, 257, 4096}) {
    for (const float side : {40.F, 200.F}) {
      for (const FillRule rule : rules) {
        const Outline outline = as_set(laps_of_square(laps, side), rule);
        const double inside = rule == FillRule::nonzero || laps % 2 == 1 ? 1 : 0;
        for_each_kernel([&](bool plain) {
          if (plain && laps > 257) return;
          EXPECT_EQ(drawn(list_of({{&outline}}), {200, 200}).ink(),
                    inside * (side - 2) * (side - 2))
              << laps << " laps of " << side;
        });
      }
    }
  }
}

TEST(SummedArea, OnlyPixelsThatSeveralSidesShareDifferFromCairo) {
  const std::array<Vec2, 5> star{{{12, 1}, {18.5F, 21}, {1.5F, 8.6F}, {22.5F, 8.6F}, {5.5F, 21}}};
  for (const FillRule rule : rules) {
    const Outline outline = as_set(star, rule);
    const DrawList list = list_of({{&outline, Affine::scale(5)}});
    const Picture expected = drawn_by_cairo(list, {120, 120}, 8);
    for_each_kernel([&](bool) {
      const Picture picture = drawn(list, {120, 120});
      int wrong = 0;
      for (int i = 0; i < 120 * 120; ++i) {
        wrong += std::abs(picture.alpha(i % 120, i / 120) - expected.alpha(i % 120, i / 120)) > 3;
      }
      EXPECT_LE(wrong, 2 * 5);  // It crosses itself five times.
    });
  }
}

TEST(SummedArea, KernelsAgreeAndBandsGiveTheSamePixels) {
  Dice dice(52);
  for (int i = 0; i < 8; ++i) {
    const Outline outline = as_set(dice.scribble(40, {}).points(), rules[i % 2]);
    const DrawList list = list_of({{&outline, dice.matrix(300, i < 4 ? 60 : 400), dice.fill()}});
    Picture expected(300, 300);
    for_each_kernel([&](bool plain) {
      const Picture whole = drawn(list, {300, 300});
      if (plain) expected = whole;
      EXPECT_LE(difference(whole, expected).worst, 2) << i;
      Picture banded(300, 300);
      Rasterizer rasterizer;
      for (const Band band : {Band{0, 7}, {7, 211}, {211, 300}}) {
        rasterizer.draw(list, banded.surface(), band);
      }
      EXPECT_EQ(difference(banded, whole).worst, 0) << i;
    });
  }
}

TEST(SummedArea, TensOfThousandsOfLongSidesTakeBoundedMemory) {
  // A comb: 10,000 teeth, each half as wide as it is from the next.
  std::vector<Vec2> corners;
  for (int tooth = 0; tooth < 10'000; ++tooth) {
    const float x = static_cast<float>(tooth) / 64;
    corners.insert(corners.end(), {{x, 0}, {x + 1.F / 128, 400}, {x + 1.F / 64, 0}});
  }
  const Outline comb = as_set(corners, FillRule::nonzero);
  Picture picture(160, 400);
  const std::size_t before = allocated_bytes();
  Rasterizer().draw(list_of({{&comb}}), picture.surface());
  EXPECT_LT(allocated_bytes() - before, 12'000'000U);
  // Each of the 128 sides in a pixel rounds its area by up to half of 1 / 16,384.
  EXPECT_NEAR(picture.ink(), 10'000.0 / 64 * 400 / 2, 160 * 400 * 64.0 / 16'384);
}

TEST(SetPolygon, GivesWhatPolygonDoesAndThenTakesNoMemory) {
  const std::array<Vec2, 5> corners{{{1, 2}, {7, 2}, {7, 2}, {-3, 9}, {1, 2}}};
  Outline outline = Outline::circle(1);
  Picture picture(12, 12);
  Rasterizer rasterizer;
  DrawList list = list_of({{&outline}});
  outline.set_polygon(corners, FillRule::evenodd);
  rasterizer.draw(list, picture.surface());
  const std::size_t before = allocations();
  outline.set_polygon(corners, FillRule::evenodd);
  outline.set_polygon(outline.points(), FillRule::evenodd);
  rasterizer.draw(list, picture.surface());
  EXPECT_EQ(allocations(), before);

  EXPECT_TRUE(std::ranges::equal(outline.points(), std::array<Vec2, 3>{{{1, 2}, {7, 2}, {-3, 9}}}));
  EXPECT_EQ(outline.bounds(), (Bounds{{-3, 2}, {7, 9}}));
  EXPECT_FLOAT_EQ(OutlineAccess::data(outline).radius, std::sqrt(90.F));
  EXPECT_EQ(outline.rule(), FillRule::evenodd);
  outline.set_polygon(std::array<Vec2, 3>{{{0, 0}, {1, 0}, {NAN, 1}}});
  EXPECT_TRUE(outline.points().empty());
}

TEST(Polygon, TakesMemoryByItsCornersAndNotByItsCrossings) {
  const auto bytes_for = [](int corners) {
    const std::size_t before = allocated_bytes();
    static_cast<void>(Dice(53).scribble(corners, FillRule::evenodd));
    return allocated_bytes() - before;
  };
  EXPECT_LT(bytes_for(10'000), 10 * bytes_for(1'000));
}

}  // namespace
}  // namespace anima::testing
