// A mesh keeps triangles from build to build. None of that may show.

#include <anima/asset/load.hpp>
#include <anima/render/mesh.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <optional>

#include "render/mesh/gpu.hpp"
#include "shape/shapes.hpp"
#include "support/allocations.hpp"
#include "support/kernels.hpp"

namespace anima::testing {
namespace {

constexpr int side = 96;

bool same_triangles(const Mesh& a, const Mesh& b) {
  return std::ranges::equal(a.indices(), b.indices()) &&
         std::ranges::equal(a.vertices(), b.vertices(), [](const Vertex& p, const Vertex& q) {
           return p.position == q.position && p.color == q.color;
         });
}

void expect_as_if_new(Mesh& used, const DrawList& list, const MeshOptions& options = {}) {
  Mesh fresh;
  fresh.build(list, options);
  used.build(list, options);
  EXPECT_FALSE(used.indices().empty());
  EXPECT_TRUE(same_triangles(used, fresh));
}

TEST(KeptTriangles, AreNotTakenForThoseOfAnotherOutlineAtTheSameAddress) {
  Mesh mesh;
  std::optional<Outline> outline;
  // All have the same bounds and as many points, and some differ only in signs or in their rule.
  for (const char* path : {"M-9-9 9-9 9 9z", "M9 9-9 9-9-9z", "M-9 9 9 9 9-9z", "M9-9-9-9-9 9z",
                           "M-9-9H3V3H-9zM-3-3H9V9H-3z"}) {
    for (const FillRule rule : {FillRule::nonzero, FillRule::evenodd}) {
      outline.reset();
      outline = *Outline::path(path, rule);
      expect_as_if_new(mesh, list_of({{.outline = &*outline}}));
    }
  }
}

TEST(KeptTriangles, FollowEachChangeOfFillMatrixAndFeather) {
  Dice dice(31);
  const std::array outlines{Outline::circle(1), dice.lump(), detail::make_ring(1, 0.3F)};
  Mesh mesh;
  for (int i = 0; i < 90; ++i) {
    const Affine matrix = i % 2 == 0 ? Affine::scale(20) : dice.matrix(side, 30);
    expect_as_if_new(mesh, list_of({{&outlines[i % 3], matrix, dice.fill()}}),
                     {.feather = std::array{1.F, 0.5F, 0.F, 3.F}[dice.below(4)]});
  }
}

TEST(KeptTriangles, HaveAFringeOfTheSameWidthAtEverySizeAndInAMirror) {
  const Outline square = Outline::rectangle({{-1, -1}, {1, 1}});
  Mesh mesh;
  for (int size = 20; size < 60; ++size) {
    const auto across = static_cast<float>(size % 2 == 0 ? size : -size);
    const Affine turn = Affine::rotate(static_cast<float>(size) * 37);
    mesh.build(list_of({{&square, turn * Affine::scale(across, 30)}}), {.feather = 4});
    for (const Vertex& vertex : mesh.vertices()) {
      const Vec2 at = turn.inverse() * vertex.position;
      if (length(at) < 1) continue;
      const float out = vertex.color[3] == 0 ? 2 : -2;
      EXPECT_NEAR(std::abs(at.x), static_cast<float>(size) + out, 0.01);
      EXPECT_NEAR(std::abs(at.y), 30 + out, 0.01);
    }
  }
}

TEST(KeptTriangles, NeverOverlapAtAnySize) {
  Dice dice(32);
  const std::array<Vec2, 4> spine{{{-1, 0}, {-0.3F, -0.6F}, {0.3F, 0.6F}, {1, 0}}};
  const std::array outlines{detail::make_ribbon(spine, 0.4F, 0.1F),
                            detail::make_ribbon(spine, 0.4F, 0.01F),
                            detail::make_ring(1, 0.3F),
                            detail::make_arc(1, 0.3F, 250),
                            Outline::rectangle({{-0.7F, -0.7F}, {0.7F, 0.7F}}, 0.03F),
                            *Outline::path("M0-1A1 1 0 0 0 0 1A1.2 1.2 0 0 1 0-1z"),
                            *Outline::path("M-.7-.7 0 .63 .7-.7V.7H-.7z"),
                            dice.lump()};
  Mesh mesh;
  for (int i = 0; i < 120; ++i) {
    // One throw to a statement, since compilers evaluate arguments in different orders.
    const float height = dice.between(8, 22);
    const float width = dice.between(8, 22);
    const float angle = dice.between(0, 360);
    // Shapes and fringe are three times the size, so that a ninth of a pixel is seen.
    const Affine matrix =
        Affine::translate({72, 72}) * Affine::rotate(angle) * Affine::scale(3 * width, 3 * height);
    mesh.build(list_of({{&outlines[i % outlines.size()], matrix, Color{1, 1, 1, 0.5F}}}),
               {.feather = 3});
    const Picture picture = drawn_as_by_gpu(mesh, {144, 144});
    EXPECT_LE(std::ranges::max(picture.pixels) >> 24, 140U) << i;
  }
}

TEST(KeptTriangles, StayWithinTheirMemoryWhenOutlinesChangeInEveryFrame) {
  Dice dice(33);
  std::vector<Outline> outlines(1'500);
  for (Outline& outline : outlines) outline = dice.lump();
  const Outline still = Outline::circle(1);
  Outline changing;
  DrawList list = list_of({{&still, Affine::scale(90)}, {&changing, Affine::scale(200)}});
  Mesh mesh;
  std::size_t taken = 0;
  std::size_t vertices = 0;
  for (const Outline& next : outlines) {
    changing = next;
    const std::size_t before = allocated_bytes();
    mesh.build(list);
    taken += allocated_bytes() - before;
    vertices += mesh.vertices().size();
  }
  EXPECT_GT(vertices * sizeof(Vertex), 2'500'000U);
  EXPECT_LT(taken, 2'500'000U);
  changing = outlines.back();
  expect_as_if_new(mesh, list);
}

TEST(KeptTriangles, AreWrittenAlikeByEveryKernel) {
  const Jumble jumble(34, 40, side);
  std::vector<Mesh> meshes;
  for_each_kernel([&](bool) { meshes.emplace_back().build(jumble.list); });
  for (const Mesh& mesh : meshes) {
    EXPECT_TRUE(std::ranges::equal(mesh.indices(), meshes[0].indices()));
    EXPECT_TRUE(std::ranges::equal(
        mesh.vertices(), meshes[0].vertices(), [](const Vertex& p, const Vertex& q) {
          return length(p.position - q.position) < 1e-3F &&
                 std::ranges::equal(
                     p.color, q.color, [](int a, int b) { return std::abs(a - b) < 2; });
        }));
  }
}

TEST(MeshSize, IsUnderAThousandVerticesForAFigureOfOrdinarySize) {
  const Library library = builtin_library();
  DrawList list;
  for (const Figure figure : library.figures()) list.add(Player{figure}, {.scale = 24});
  Mesh mesh;
  mesh.build(list);
  EXPECT_LT(mesh.vertices().size(), 1'000 * library.figures().size());
}

TEST(MeshSize, StaysUnderItsLimitWithEveryParticleOfSixteenFullBursts) {
  const Outline star = detail::make_shard(1, 1'000, 0, 0.05F);
  DrawList list;
  for (int i = 0; i < 4'096 * 16; ++i) {
    list.add({&star, Affine::translate({static_cast<float>(i) / 8, 0}) * Affine::scale(20)});
  }
  Mesh mesh;
  mesh.build(list);
  EXPECT_LE(mesh.vertices().size(), 8'000'000U);
  EXPECT_LE(mesh.indices().size(), 3 * 16'000'000U);
  EXPECT_NEAR(mesh.vertices()[mesh.indices().back()].position.x, 8'192, 30);
}

}  // namespace
}  // namespace anima::testing
