#include <anima/render/mesh.hpp>

#include <gtest/gtest.h>

#include <cmath>

#include "render/mesh/gpu.hpp"
#include "shape/shapes.hpp"

namespace anima::testing {
namespace {

using namespace detail;

constexpr int side = 96;
constexpr std::uint32_t dusk = 0xff14121f;
constexpr Affine centred{36, 9, -9, 36, 48.3F, 48.2F};

Difference from_rasteriser(const DrawList& list) {
  Mesh mesh;
  mesh.build(list, {.clip = {{}, {side, side}}});
  return difference(drawn_as_by_gpu(mesh, {side, side, dusk}), drawn(list, {side, side, dusk}));
}

std::vector<Outline> shapes() {
  const std::array<Vec2, 4> spine{{{-1, 0}, {-0.3F, -0.6F}, {0.3F, 0.6F}, {1, 0}}};
  return {make_orb(1),
          make_petal(1, 0.6F, 0.9F),
          make_shard(1, 5, 0, 0.5F),
          make_ring(1, 0.3F),
          make_arc(1, 0.3F, 250),
          make_ribbon(spine, 0.4F, 0.1F),
          Outline::rectangle({{-1, -0.6F}, {1, 0.6F}}),
          *Outline::path("M0-1 .6.8-.95-.3h1.9L-.6.8z"),
          *Outline::path("M0-1 .6.8-.95-.3h1.9L-.6.8z", FillRule::evenodd),
          *Outline::path("M-1-1H.3V.3H-1zM-.3-.3H1V1H-.3z")};
}

double area_of(const Mesh& mesh) {
  double twice = 0;
  for (std::size_t i = 0; i < mesh.indices().size(); i += 3) {
    const auto at = [&](std::size_t k) { return mesh.vertices()[mesh.indices()[i + k]].position; };
    const Vec2 u = at(1) - at(0);
    const Vec2 v = at(2) - at(0);
    twice += std::abs(u.x * v.y - u.y * v.x);
  }
  return twice / 2;
}

TEST(Mesh, ShowsHolesHollowsAndCrossingsInEveryFillAsTheRasteriserDoes) {
  Dice dice(5);
  for (const Outline& outline : shapes()) {
    for (int i = 0; i < 8; ++i) {
      const Affine matrix = centred * Affine::scale(i % 2 == 0 ? 1 : -1, 1);
      const Difference off = from_rasteriser(list_of({{&outline, matrix, dice.fill()}}));
      EXPECT_LT(off.mean, 0.8);
      EXPECT_LT(off.worst, 110);
    }
  }
}

TEST(Mesh, FollowsGradientsAcrossLargeTriangles) {
  Dice dice(6);
  const Outline cover = *Outline::path("M-2-2H2V2H-2zM1.9 1.9v-.1h-.1z");
  for (int i = 0; i < 30; ++i) {
    EXPECT_LE(from_rasteriser(list_of({{&cover, centred, dice.fill()}})).worst, 7);
  }
}

TEST(Mesh, MatchesAWholeJumbleAcrossTheClipBox) {
  EXPECT_LT(from_rasteriser(Jumble(7, 40, side).list).mean, 2.5);
}

TEST(Mesh, AHairlineKeepsItsWeight) {
  for (const float width : {0.1F, 0.4F, 0.9F, 1.5F}) {
    const Outline line = Outline::rectangle({{-40, 0}, {40, width}});
    Mesh mesh;
    mesh.build(list_of({{&line, Affine::translate({48, 48}) * Affine::rotate(20)}}));
    EXPECT_NEAR(drawn_as_by_gpu(mesh, {side, side}).ink(), 80 * width, 4 * width);
  }
}

TEST(Mesh, SpecksKeepTheirWeightOnAverage) {
  for (const float radius : {0.3F, 0.7F, 1.1F}) {
    const Outline speck = Outline::circle(radius);
    Dice dice(8);
    DrawList list;
    for (int y = 6; y < 96; y += 6) {
      for (int x = 6; x < 96; x += 6) {
        list.add({&speck, Affine::translate({x + dice.between(0, 1), y + dice.between(0, 1)})});
      }
    }
    Mesh mesh;
    mesh.build(list);
    const double area = 225 * 3.1416 * radius * radius;
    EXPECT_NEAR(drawn_as_by_gpu(mesh, {side, side}).ink() / area, 1, 0.05 / radius) << radius;
  }
}

TEST(Mesh, WithNoFeatherItsTrianglesTileTheShapeExactly) {
  const char* squares = "M0 0h20v20H0zM10 10h20v20H10z";
  for (const auto& [rule, area] : {std::pair{FillRule::nonzero, 700}, {FillRule::evenodd, 600}}) {
    const Outline outline = *Outline::path(squares, rule);
    Mesh mesh;
    mesh.build(list_of({{&outline, Affine::rotate(17)}}), {.feather = 0});
    EXPECT_NEAR(area_of(mesh), area, 0.5);
    for (const Vertex& vertex : mesh.vertices()) EXPECT_EQ(vertex.color[3], 255);
  }
}

TEST(Mesh, TheFringeIsAsWideAsAsked) {
  const Outline square = Outline::rectangle({{0, 0}, {20, 20}});
  Mesh mesh;
  mesh.build(list_of({{&square}}), {.feather = 4});
  EXPECT_NEAR(area_of(mesh), 24 * 24, 0.01);
}

TEST(Mesh, BuildingReplacesTheTrianglesAndLeavesOutWhatIsUnseen) {
  const Outline orb = make_orb(10);
  Mesh mesh;
  EXPECT_TRUE(mesh.indices().empty());
  mesh.build(list_of({{&orb}}));
  EXPECT_FALSE(mesh.indices().empty());
  mesh.build(list_of({{&orb}}), {.clip = {{50, 50}, {90, 90}}});
  EXPECT_TRUE(mesh.indices().empty());
  EXPECT_TRUE(mesh.vertices().empty());
}

}  // namespace
}  // namespace anima::testing
