#include "shape/shapes.hpp"

#include <gmock/gmock.h>

#include <cmath>
#include <random>

#include "shape/flatten.hpp"
#include "shape/outline_access.hpp"

namespace anima::detail {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;

std::vector<Vec2> fine_points(const Outline& outline) {
  std::vector<Vec2> points;
  std::vector<std::uint32_t> ends;
  flatten(OutlineAccess::data(outline), 1e-5f, points, ends);
  return points;
}

/// Signed: positive when clockwise on screen.
double area(const Outline& outline) {
  std::vector<Vec2> points;
  std::vector<std::uint32_t> ends;
  flatten(OutlineAccess::data(outline), 1e-6f, points, ends);
  double twice = 0;
  for_each_side({.curves = {}, .curve_ends = {}, .points = points, .point_ends = ends},
                [&](Vec2 a, Vec2 b) { twice += double{a.x} * b.y - double{b.x} * a.y; });
  return twice / 2;
}

void expect_bounds(const Outline& outline, Vec2 low, Vec2 high, float within = 1e-4f) {
  EXPECT_NEAR(outline.bounds().min.x, low.x, within);
  EXPECT_NEAR(outline.bounds().min.y, low.y, within);
  EXPECT_NEAR(outline.bounds().max.x, high.x, within);
  EXPECT_NEAR(outline.bounds().max.y, high.y, within);
}

std::vector<Outline> one_of_each() {
  const std::vector<Lobe> lobes{{{-0.5f, 0}, 0.5f}, {{0.4f, 0.1f}, 0.4f}, {{0, -0.5f}, 0.3f}};
  const std::vector<Vec2> spine{{0, 0}, {0.4f, -0.5f}, {-0.1f, -1}, {0.2f, -1.6f}};
  return {make_orb(1),
          make_capsule(2, 0.5f),
          make_petal(1, 0.5f, 0.5f),
          make_drop(1.5f, 1),
          make_shard(1, 5, 0.3f, 0.5f),
          make_ring(1, 0.2f),
          make_arc(1, 0.2f, 180),
          make_blob(lobes),
          make_ribbon(spine, 0.3f, 0.1f),
          *Outline::path("M0 1C2-1 .5-2 0-.6-.5-2-2-1 0 1z")};
}

TEST(Shapes, HaveTheAreaAndBoundsOfTheirGeometry) {
  EXPECT_NEAR(area(make_orb(2)), 4 * M_PI, 1e-3);
  expect_bounds(make_orb(2), {-2, -2}, {2, 2});
  EXPECT_NEAR(area(make_capsule(3, 1)), 2 + M_PI / 4, 1e-4);
  expect_bounds(make_capsule(3, 1), {-0.5f, -1.5f}, {0.5f, 1.5f});
  expect_bounds(make_capsule(1, 3), {-1.5f, -0.5f}, {1.5f, 0.5f});
  expect_bounds(make_petal(2, 0.6f, 0.3f), {-0.3f, -2}, {0.3f, 0});
  expect_bounds(make_drop(2, 1), {-0.5f, -1.5f}, {0.5f, 0.5f});
  EXPECT_NEAR(area(make_drop(1, 1)), M_PI / 4, 1e-4);
  EXPECT_NEAR(area(make_shard(1, 6, 0, 0)), 1.5 * std::sqrt(3), 1e-4);
  EXPECT_NEAR(area(make_shard(1, 4, 0, 0.5f)), 1, 1e-4);
  EXPECT_NEAR(area(make_shard(1, 3, 1, 0)), M_PI / 4, 1e-3);
  EXPECT_NEAR(area(make_ring(1, 0.25f)), M_PI * (1 - 0.5625), 1e-4);
  EXPECT_NEAR(area(make_arc(1, 0.2f, 180)), M_PI * (0.18 + 0.01), 1e-4);
  expect_bounds(make_arc(1, 0.2f, 180), {-1, -1}, {1, 0.1f});
}

TEST(Shapes, TheFirstSevenHaveSixtyFourPointsWithTheirTipsAmongThem) {
  const std::vector<Outline> all = one_of_each();
  for (std::size_t i = 0; i < 7; ++i) EXPECT_EQ(all[i].contour_ends()[0], 64U) << i;
  EXPECT_THAT(all[2].points(), Contains(Vec2{0, -1}));
  EXPECT_THAT(all[2].points(), Contains(Vec2{0, 0}));
  EXPECT_THAT(all[3].points(), Contains(Vec2{0, -1}));
  const Outline diamond = make_shard(1, 4, 0, 0);
  for (const Vec2 corner : {Vec2{0, -1}, Vec2{1, 0}, Vec2{0, 1}, Vec2{-1, 0}}) {
    EXPECT_THAT(diamond.points(), Contains(corner));
  }
}

TEST(Shapes, TheirPointsStrayNoFurtherThanTheySay) {
  for (const Outline& outline : one_of_each()) {
    const OutlineData& data = OutlineAccess::data(outline);
    EXPECT_LT(data.error, 0.004f);
    for (const Vec2 point : fine_points(outline)) {
      float least = INFINITY;
      for_each_side(data, [&](Vec2 a, Vec2 b) {
        const float t = std::clamp(dot(point - a, b - a) / dot(b - a, b - a), 0.f, 1.f);
        least = std::min(least, length(point - a - (b - a) * t));
      });
      ASSERT_LE(least, data.error + 1e-6f);
    }
  }
}

TEST(Shapes, ExtentsUnderAMatrixAreThoseOfTheTrueEdge) {
  const Affine matrix{0.8f, 0.5f, -1.1f, 0.9f, 0.3f, -0.2f};
  for (const Outline& outline : one_of_each()) {
    float far = 0;
    float right = -INFINITY;
    for (const Vec2 point : fine_points(outline)) {
      far = std::max(far, length(matrix * point));
      right = std::max(right, (matrix * point).x);
    }
    EXPECT_NEAR(furthest(outline, matrix), far, 1e-4);
    EXPECT_NEAR(bounds_under(outline, matrix).max.x, right, 1e-4);
  }
  EXPECT_FLOAT_EQ(furthest(make_orb(1), {}), 1);
}

TEST(Shapes, AHighlightLiesInsideItsPart) {
  for (const Outline& outline : one_of_each()) {
    const Affine highlight = highlight_matrix(outline);
    EXPECT_GT(highlight.a, 0.01f);
    for (const Vec2 rim : fine_points(make_orb(1))) ASSERT_TRUE(outline.contains(highlight * rim));
  }
  const Vec2 centre = highlight_matrix(make_orb(1)) * Vec2{};
  EXPECT_LT(centre.x, -0.2f);
  EXPECT_LT(centre.y, -0.2f);
}

TEST(Blob, ALoneLobeIsADiscAndNeighboursMeltTogether) {
  const std::vector<Lobe> apart{{{-3, 0}, 1}, {{3, 0}, 0.5f}, {{0, 0}, 0.001f}};
  EXPECT_EQ(make_blob(apart).contour_ends().size(), 3U);
  EXPECT_NEAR(area(make_blob(apart)), M_PI * 1.25, 5e-3);
  const std::vector<Lobe> touching{{{-1, 0}, 1}, {{1, 0}, 1}};
  EXPECT_TRUE(make_blob(touching).contains({0, 0.3f}));
  expect_bounds(make_blob(touching), {-2, -1}, {2, 1}, 2e-3f);
}

TEST(Blob, ARingOfLobesKeepsItsHole) {
  std::vector<Lobe> lobes(10);
  for (std::size_t i = 0; i < 10; ++i) {
    lobes[i] = {Affine::rotate(36 * static_cast<float>(i)) * Vec2{1, 0}, 0.35f};
  }
  EXPECT_FALSE(make_blob(lobes).contains({0, 0}));
  EXPECT_TRUE(make_blob(lobes).contains({0, 1}));
}

TEST(Ribbon, PassesThroughItsPointsAtItsWidth) {
  const std::vector<Vec2> straight{{0, 0}, {0, 0}, {1, 0}, {3, 0}};
  EXPECT_NEAR(area(make_ribbon(straight, 0.4f, 0.4f)), 1.2 + M_PI * 0.04, 1e-4);
  expect_bounds(make_ribbon(straight, 1, 0.2f), {-0.5f, -0.5f}, {3.1f, 0.5f});
  const std::vector<Vec2> bent{{0, 0}, {1, -1}, {2, 0}, {1, 2}};
  for (const Vec2 point : bent) {
    EXPECT_TRUE(make_ribbon(bent, 0.2f, 0.2f).contains(point + Vec2{0.09f, 0}));
  }
}

TEST(Shapes, AnySizesGiveFinitePoints) {
  std::mt19937 random(7);
  const auto size = [&] {
    return std::array{0.f, 1e-30f, 1e-4f, 0.5f, 1.f, 3.f, 1e6f}[random() % 7];
  };
  const auto share = [&] { return static_cast<float>(random() % 3) / 2; };
  for (int i = 0; i < 200; ++i) {
    const std::vector<Lobe> lobes{{{size(), size()}, size()}, {{size(), 0}, size()}};
    const std::vector<Vec2> spine{{size(), 0}, {size(), size()}, {0, size()}, {size(), 0}};
    for (const Outline& outline :
         {make_capsule(size(), size()), make_petal(size(), size(), share()),
          make_drop(size(), size()), make_shard(size(), 3 + i, share(), share()),
          make_arc(size(), size(), 360 * share()), make_blob(lobes),
          make_ribbon(spine, size(), size())}) {
      for (const Vec2 point : outline.points()) ASSERT_TRUE(std::isfinite(point.x + point.y));
      ASSERT_TRUE(std::isfinite(highlight_matrix(outline).e));
    }
  }
  EXPECT_TRUE(Outline::circle(NAN).points().empty());
  EXPECT_TRUE(Outline::rectangle({{0, 0}, {INFINITY, 1}}).points().empty());
}

TEST(Outline, ACopyOutlivesItsOriginal) {
  auto original = std::make_unique<Outline>(Outline::rectangle({{0, 0}, {2, 1}}));
  const Outline copy = *original;
  original.reset();
  EXPECT_THAT(copy.points(),
              ::testing::UnorderedElementsAre(Vec2{0, 0}, Vec2{2, 0}, Vec2{2, 1}, Vec2{0, 1}));
}

TEST(Path, AViewsCentreGoesToTheOriginAndItsLongerSideToTwoUnits) {
  expect_bounds(*make_path("M10 20h40v20H10z", std::array{10.f, 20.f, 40.f, 20.f}, {}), {-1, -0.5f},
                {1, 0.5f});
}

TEST(Path, ArcsWhoseRadiiAreTooSmallGrowToFit) {
  EXPECT_NEAR(area(*Outline::path("M-2 0A1 1 0 012 0z")), 2 * M_PI, 1e-3);
}

TEST(Path, AnErrorNamesThePlaceAndTheCause) {
  const auto error = [](std::string_view data) { return Outline::path(data).error().message(); };
  EXPECT_THAT(error("L1 1"), HasSubstr("must begin with M"));
  EXPECT_THAT(error("M0 0 X1"), HasSubstr("character 6, \"X1\": expected a command"));
  EXPECT_THAT(error("M0 0C1 1 2"), HasSubstr("ends too soon: C takes 6 numbers"));
  EXPECT_THAT(error("M0 0a1 1 0 2 0 1 1"), HasSubstr("character 12"));
  EXPECT_THAT(error("M0 0L1e99 0"), HasSubstr("too large"));
  EXPECT_THAT(error("M0 0h1v1z1"), HasSubstr("expected a command"));
  std::string many = "M0 0";
  for (int i = 0; i < 60'000; ++i) many += "h1v1";
  EXPECT_THAT(error(many), HasSubstr("100,000 points"));
}

}  // namespace
}  // namespace anima::detail
