// Numbers that no sensible caller passes. Under the sanitizers these also catch a stray access.

#include <anima/render/mesh.hpp>

#include <gtest/gtest.h>

#include <cmath>
#include <limits>

#include "render/mesh/gpu.hpp"
#include "shape/outline_access.hpp"
#include "shape/shapes.hpp"
#include "support/kernels.hpp"

namespace anima::testing {
namespace {

constexpr float nan = std::numeric_limits<float>::quiet_NaN();
constexpr float inf = std::numeric_limits<float>::infinity();
constexpr int side = 133;

float wild_number(Dice& dice) {
  constexpr std::array wild{nan, inf, 3e38F, 1e30F, 1e12F, 3e9F, 7e4F, 1e-6F, 1e-42F, 0.F};
  if (dice.below(3) != 0) return dice.between(-side, side);
  return wild[dice.below(wild.size())] * (dice.below(2) == 0 ? 1 : -1);
}

Affine wild_matrix(Dice& dice) {
  const auto next = [&] { return wild_number(dice); };
  return {next(), next(), next(), next(), next(), next()};
}

/// Draws in every way, into the middle of a larger picture, and then something ordinary.
void expect_no_harm(const DrawList& list) {
  const Outline lump = Dice(1).lump();
  const DrawList ordinary =
      list_of({{&lump, {30, 0, 0, 30, 40, 40}}, {&lump, {90, 0, 0, 90, 66, 66}}});
  for_each_kernel([&](bool) {
    Picture frame(side + 20, side + 20);
    std::uint32_t* const corner = &frame.pixels[10 * frame.width + 10];
    Rasterizer rasterizer;
    rasterizer.draw(list, Surface{corner, side, side, frame.width});
    for (int y = 0; y < side; ++y) std::fill_n(corner + y * frame.width, side, 0);
    EXPECT_EQ(difference(frame, {side + 20, side + 20}).worst, 0);

    Picture after(side, side);
    rasterizer.draw(ordinary, after.surface());
    EXPECT_EQ(difference(after, drawn(ordinary, {side, side})).worst, 0);
  });

  std::vector<std::uint8_t> bits(18 * side);
  Rasterizer().draw(list, OneBitSurface{bits.data(), side, side, 18});
  for (int y = 0; y < side; ++y) EXPECT_EQ((bits[y * 18 + 16] & 7) | bits[y * 18 + 17], 0);

  Mesh mesh;
  mesh.build(list, {.clip = {{}, {side, side}}});
  for (const std::uint32_t index : mesh.indices()) ASSERT_LT(index, mesh.vertices().size());
  for (const Vertex& vertex : mesh.vertices()) ASSERT_LT(length(vertex.position), 1e6F);
}

/// In pixels, by every kernel and by the mesh.
void expect_ink(const DrawItem& item, double pixels) {
  const DrawList list = list_of({item});
  for_each_kernel([&](bool) { EXPECT_NEAR(drawn(list, {side, side}).ink(), pixels, 1); });
  Mesh mesh;
  mesh.build(list, {.clip = {{}, {side, side}}});
  EXPECT_NEAR(drawn_as_by_gpu(mesh, {side, side}).ink(), pixels, 1 + pixels / 200);
}

TEST(WildGeometry, AShapeTooVastToClipExactlyIsStillCoveredOnlyOnce) {
  const Outline ring = detail::make_ring(20, 3);
  const DrawList list =
      list_of({{&ring, {-2.2914026e27F, 6.15093703e35F, -6.4375F, 7.9375F, 127, 127}}});
  std::vector<Picture> pictures;
  for_each_kernel([&](bool) { pictures.push_back(drawn(list, {139, 213})); });
  for (const Picture& picture : pictures) EXPECT_LE(difference(picture, pictures[0]).worst, 2);
}

TEST(WildGeometry, NoMatrixColourOrOpacityDoesHarm) {
  Dice dice(21);
  const std::array outlines{Outline::circle(1), detail::make_ring(1, 0.2F), dice.lump(),
                            dice.scribble(12, FillRule::evenodd), Outline()};
  DrawList list;
  list.add(DrawItem{});
  for (int i = 0; i < 500; ++i) {
    Fill fill = dice.fill();
    if (i % 3 == 0) fill = {Gradient::radial, {Color{1, 1, 1, 1}, Color{1, 1, 1, 0}}};
    if (i % 7 == 0) fill.colors[0] = {wild_number(dice), nan, -inf, wild_number(dice)};
    if (i % 11 == 0) fill.count = static_cast<std::uint8_t>(dice.below(256));
    list.add({&outlines[i % 5], wild_matrix(dice), fill, i % 13 == 0 ? wild_number(dice) : 1});
  }
  expect_no_harm(list);
}

TEST(WildGeometry, AnOutlineThatLiesAboutItselfDoesNoHarm) {
  Dice dice(22);
  for (std::uint32_t count = 1; count < 40; ++count) {
    std::vector<Vec2> points(count);
    for (Vec2& point : points) point = {wild_number(dice), wild_number(dice)};
    const std::array ends{count / 3, count / 3, count};
    detail::OutlineData data;
    data.points = points;
    data.point_ends = ends;
    data.bounds = {{1, 1}, {2, 2}};
    data.simple = true;
    const Outline liar = detail::OutlineAccess::borrow(data);
    expect_no_harm(list_of({{&liar, {}, dice.fill()}}));
  }
}

TEST(WildGeometry, WhatIsNotFiniteCollapsedOrFarOffDrawsNothing) {
  const Outline orb = Outline::circle(1);
  const Fill glow{Gradient::radial, {Color{1, 1, 1, 1}, Color{1, 1, 1, 0}}};
  for (const Affine& matrix :
       {Affine{nan, 0, 0, 20, 50, 50}, Affine{20, 0, 0, 20, inf, 50}, Affine{0, 0, 0, 0, 50, 50},
        Affine{20, 20, 20, 20, 50, 50}, Affine{20, 0, 0, 0, 50, 50.5F},
        Affine{20, 0, 0, 20, 3e38F, 50}, Affine{1e6F, 0, 0, 1e6F, -9e5F, -9e5F}}) {
    expect_ink({&orb, matrix}, 0);
    expect_ink({&orb, matrix, glow}, 0);
  }
}

TEST(WildGeometry, ASideThatIsLevelButForAHairStillCounts) {
  const Outline box = Outline::rectangle({{0, 0}, {30, 10}});
  for (const float hair : {1e-42F, 1e-25F, 1e-9F}) {
    expect_ink({&box, {1, hair, 0, 1, 5, 0}}, 300);
    expect_ink({&box, {-1, hair, 0, 1, 35, 0}}, 300);
    expect_ink({&box, {1, -hair, 0, 1, 5, 30 * hair}}, 300);
  }
}

TEST(WildGeometry, AHugeShapeCoversTheSurfaceAndAMirroredOneKeepsItsArea) {
  const Outline orb = Outline::circle(1);
  for (const float scale : {1e3F, 1e9F, -1e20F, 3e38F}) {
    expect_ink({&orb, Affine::scale(scale)}, side * side);
  }
  const Outline wedge = *Outline::path("M0 0h40v30z");
  expect_ink({&wedge, {-1, 0, 0, 1, 60, 20}}, 600);
  expect_ink({&wedge, {0, 1, 1, 0, 60, 20}}, 600);
}

}  // namespace
}  // namespace anima::testing
