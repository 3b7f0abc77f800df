// The examples of docs/drawing.md, and the built-in figures through every output.

#include <anima/asset/load.hpp>
#include <anima/render/mesh.hpp>

#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <numbers>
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

TEST(DrawingManual, StrokesARingAndARope) {
  DrawList list;
  const float progress = 0.25F;
  const Path ring = Path().add_circle({0, 0}, 20);  // once, at set-up

  list.add_stroke(ring, {.width = 6, .cap = LineCap::round, .trim_end = progress},
                  {.matrix = Affine::translate({32, 32}), .fill = Color::hex(0x58c27d)});
  // A quarter of the ring, and two half discs.
  EXPECT_NEAR(drawn(list, {64, 64}).ink(), (60 + 9) * std::numbers::pi, 2);

  Path rope;
  const Vec2 hand{0, 9};
  const Vec2 sag{25, 9};
  const Vec2 hook{50, 9};
  const float slid = 2;
  list.clear();
  rope.clear();
  rope.move_to(hand).quad_to(sag, hook);
  const std::array<float, 2> dash{6, 4};
  list.add_stroke(rope, {.width = 2, .dash = dash, .dash_offset = -slid}, {});
  const Picture picture = drawn(list, {64, 64});
  EXPECT_NEAR(picture.ink(), 5 * 12, 0.1);
  EXPECT_EQ(picture.alpha(1, 9), 0);
}

TEST(DrawingManual, MorphsAShape) {
  DrawList list;
  Path blob;
  const float weight = 1;
  std::array shapes{Path().add_circle({32, 32}, 20), *Path::parse("M32 8 L56 48 L8 48 Z")};
  const Result<void> matched = match_paths(shapes);  // once, at set-up

  blob.set_morph(shapes[0], {&shapes[1], 1}, {&weight, 1});
  list.add_fill(blob, {.fill = Color::hex(0xf2b84b)});
  EXPECT_TRUE(matched);
  EXPECT_NEAR(drawn(list, {64, 64}).ink(), 48.0 * 40 / 2, 1);
}

TEST(DrawingManual, AddsAGlowAndDrawsItByBatches) {
  const Outline disc = Outline::circle(24);
  DrawList list;
  const std::array<GradientStop, 3> fire{
      {{0, {1, 1, 0.8f}}, {0.2f, {1, 0.6f, 0}}, {1, {1, 0, 0, 0}}}};
  list.add_fill(disc, {.matrix = Affine::translate({32, 32}),
                       .gradient = {.kind = Gradient::radial, .to = {24, 0}, .stops = fire},
                       .blend = BlendMode::add});
  EXPECT_EQ(drawn(list, {64, 64, 0xff0000ff}).at(40, 32) & 0xff, 0xffU);

  Mesh mesh;
  mesh.build(list);
  std::size_t count = 0;
  const auto set_blend = [](BlendMode blend) { EXPECT_EQ(blend, BlendMode::add); };
  const auto draw_triangles = [&](std::span<const Vertex>, std::span<const std::uint32_t> indices) {
    count += indices.size();
  };
  for (const MeshBatch& batch : mesh.batches()) {
    set_blend(batch.blend);  // your GPU calls
    draw_triangles(mesh.vertices(), mesh.indices().subspan(batch.first_index, batch.index_count));
  }
  EXPECT_EQ(count, mesh.indices().size());
}

TEST(DrawingManual, MasksAFigureAndFadesAGroup) {
  const Library library = builtin_library();
  const Player moth{library.figure("moth")};
  const Outline disc = Outline::circle(24);
  DrawList list;
  list.push_mask(disc, Affine::translate({32, 32}));
  list.add(moth, {.at = {32, 32}, .scale = 60});
  list.pop();
  EXPECT_EQ(drawn(list, {64, 64}).alpha(32, 32), 255);
  EXPECT_EQ(drawn(list, {64, 64}).alpha(12, 12), 0);

  list.clear();
  list.push_group(0.5f);
  list.add({.outline = &disc, .matrix = Affine::translate({24, 32})});
  list.add({.outline = &disc, .matrix = Affine::translate({40, 32})});
  list.pop();
  EXPECT_EQ(drawn(list, {64, 64}).alpha(32, 32), 128);
}

TEST(DrawingManual, NamesEachBodyByItsPartsNumber) {
  const Result<Library> library = parse_library(R"([[figure]]
    name = "moth"
    glow = "red"
    part = [
      { name = "joint" },
      { name = "front", shape = "orb", x = 1, depth = 1, highlight = true },
      { name = "back", shape = "orb", repeat = 2, x = "i + 2" },
    ])");
  ASSERT_TRUE(library);
  const Player moth{library->figure("moth")};
  DrawList list;
  list.add(moth);
  std::vector<std::pair<std::string_view, float>> parts;
  const auto draw_part = [&](std::string_view name, const Affine& matrix, float /*opacity*/) {
    parts.emplace_back(name, std::round(matrix.e));
  };
  for (const DrawItem& item : list.items()) {
    if (item.role != DrawItem::Role::body) continue;
    draw_part(moth.figure().part_name(item.index), item.matrix, item.opacity);  // your call
  }
  EXPECT_EQ(parts, (decltype(parts){{"back.0", 2}, {"back.1", 3}, {"front", 1}}));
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
    // Cairo is given only the items, so masks and placed gradients are left to tests/conformance.
    const Picture expected =
        list.steps().empty() ? drawn_by_cairo(list, ground) : drawn(list, ground);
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
    if (figure.family() == "aurora") {
      // All ten are made of rays that are under a pixel wide at this size.
      EXPECT_LT(off, 3);
    } else {
      triangles_off += off;
    }
  }
  EXPECT_LT(triangles_off / static_cast<double>(library.figures().size() - 10), 1);
}

}  // namespace
}  // namespace anima::testing
