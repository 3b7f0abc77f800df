// The examples of docs/drawing.md, and the built-in figures through every output.

#include <anima/asset/load.hpp>
#include <anima/render/mesh.hpp>

#include <gtest/gtest.h>

#include <thread>

#include "render/mesh/gpu.hpp"
#include "support/kernels.hpp"

namespace anima::testing {
namespace {

TEST(DrawingManual, DrawsOneListToEveryOutput) {
  const Library library = builtin_library();
  const Player moth{library.figure("moth")};
  DrawList list;
  Rasterizer rasterizer;
  Rasterizer second;
  Mesh mesh;

  const Outline panel = Outline::rectangle({{0, 0}, {160, 48}}, 8);  // once, at set-up
  const Fill dusk{Gradient::linear, {Color::hex(0x35314d), Color::hex(0x6a6390)}};

  list.clear();
  list.add({.outline = &panel, .matrix = Affine::translate({40, 20}), .fill = dusk});
  list.add(moth, {.at = {120, 80}, .scale = 24});

  std::vector<std::uint32_t> pixels(400 * 240, 0xff000000);  // opaque black
  const Surface surface{.pixels = pixels.data(), .width = 400, .height = 240};
  rasterizer.draw(list, surface);
  // Halfway up the panel, the colour is halfway between the two.
  EXPECT_EQ(pixels[43 * 400 + 50], 0xff6f4b50);

  const std::vector<std::uint32_t> whole = pixels;
  std::fill(pixels.begin(), pixels.end(), 0xff000000);
  std::thread lower([&] { second.draw(list, surface, {.top = 120}); });
  rasterizer.draw(list, surface, {.bottom = 120});
  lower.join();
  EXPECT_TRUE(pixels == whole);

  std::array<std::uint8_t, 52 * 240> bits{};
  const OneBitSurface screen{.bits = bits.data(), .width = 400, .height = 240, .stride = 52};
  rasterizer.draw(list, screen);
  EXPECT_NE(bits[40 * 52 + 6], 0);
  EXPECT_EQ(bits[40 * 52 + 4], 0);

  const auto draw_triangles = [](std::span<const Vertex> vertices,
                                 std::span<const std::uint32_t> indices) {
    EXPECT_EQ(vertices.size_bytes(), 12 * vertices.size());
    EXPECT_GT(indices.size(), vertices.size());
  };
  mesh.build(list, {.clip = {{0, 0}, {400, 240}}});
  draw_triangles(mesh.vertices(), mesh.indices());  // your GPU call
}

TEST(DrawingManual, GivesAnOutlineNewCorners) {
  const std::array<Vec2, 4> corners{{{0, 0}, {8, 8}, {8, 0}, {0, 8}}};
  const Fill dusk;
  Outline trail;
  DrawList list;

  trail.set_polygon(corners, FillRule::nonzero);
  list.add({.outline = &trail, .fill = dusk});

  EXPECT_NEAR(drawn(list, {8, 8}).ink(), 32, 0.1);
}

TEST(BuiltInFigures, LookTheSameByCairoByEveryKernelAndAsTriangles) {
  const Library library = builtin_library();
  const Picture ground(96, 96, 0xff14121f);
  Mesh mesh;
  double triangles_off = 0;
  for (const Figure& figure : library.figures()) {
    SCOPED_TRACE(figure.name());
    Player player{figure};
    player.update(frames(20));
    DrawList list;
    list.add(player, {.at = {48.3F, 47.6F}, .scale = 24});
    const Picture expected = drawn_by_cairo(list, ground);
    for_each_kernel([&](bool) {
      const Difference off = difference(drawn(list, ground), expected);
      EXPECT_LT(off.mean, 1);
      // Cairo samples fifteen lines in a pixel, and two edges may share one.
      EXPECT_LE(off.worst, 2 * 255 / 15);
    });
    mesh.build(list);
    // Detail that is finer than a pixel, as in the seedhead, comes out softer.
    const double off = difference(drawn_as_by_gpu(mesh, ground), expected).mean;
    EXPECT_LT(off, 5);
    triangles_off += off;
  }
  EXPECT_LT(triangles_off / static_cast<double>(library.figures().size()), 1);
}

}  // namespace
}  // namespace anima::testing
