// Masks, groups, blends and placed gradients, in pixels, in bits and as triangles.

#include <anima/render/mesh.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <deque>
#include <limits>
#include <numbers>
#include <vector>

#include "render/kernels/dither.hpp"
#include "render/mesh/gpu.hpp"
#include "support/allocations.hpp"
#include "support/kernels.hpp"

namespace anima::testing {
namespace {

constexpr double pi = std::numbers::pi;
constexpr Color red{1, 0, 0};
constexpr Color blue{0, 0, 1};
constexpr std::array all_blends{BlendMode::normal, BlendMode::add, BlendMode::multiply,
                                BlendMode::screen};

/// Premultiplied red, green, blue and alpha, in levels of 255.
using Levels = std::array<double, 4>;

void expect_levels(std::uint32_t pixel, const Levels& expected, double slack) {
  constexpr std::array shifts{16, 8, 0, 24};
  for (std::size_t i = 0; i < 4; ++i) {
    ASSERT_NEAR(pixel >> shifts[i] & 255, expected[i], slack) << "channel " << i;
  }
}

Picture as_triangles(const DrawList& list, const Picture& ground) {
  Mesh mesh;
  mesh.build(list,
             {.clip = {{}, {static_cast<float>(ground.width), static_cast<float>(ground.height)}}});
  return drawn_as_by_gpu(mesh, ground);
}

class Layers : public ::testing::Test {
 protected:
  /// Calls `check(picture)` with each kernel's picture.
  template <class Check>
  void in_pixels(Check check) {
    for_each_kernel([&](bool) { check(drawn(list, ground)); });
  }
  template <class Check>
  void in_pixels_and_triangles(Check check) {
    in_pixels(check);
    SCOPED_TRACE("as triangles");
    check(as_triangles(list, ground));
  }

  const Outline* box(float left, float top, float right, float bottom) {
    return &outlines.emplace_back(Outline::rectangle({{left, top}, {right, bottom}}));
  }

  Picture ground{64, 64};
  std::deque<Outline> outlines;
  const Outline& everywhere = *box(-5, -5, 70, 70);
  const Outline disc = Outline::circle(20);
  const Affine centre = Affine::translate({32, 32});
  DrawList list;
};

TEST_F(Layers, AMaskShowsItsInsideOrItsOutside) {
  for (const bool invert : {false, true}) {
    list.clear();
    list.push_mask(disc, centre, invert);
    list.add({box(32, 2, 62, 62)});
    list.pop();
    list.add({box(2, 2, 6, 6)});
    in_pixels_and_triangles([&](const Picture& picture) {
      EXPECT_NEAR(picture.ink(), 16 + (invert ? 1800 - 200 * pi : 200 * pi), 4);
      EXPECT_EQ(picture.alpha(40, 32), invert ? 0 : 255);
    });
  }
}

TEST_F(Layers, AMaskIsTheUnionOfItsFillsAndStrokesWhateverTheirColour) {
  for (const bool invert : {false, true}) {
    list.clear();
    list.begin_mask();
    list.add({.outline = box(10, 10, 30, 30), .fill = Color{0, 0, 0, 0}});
    list.add({.outline = box(-40, 20, -20, 40), .matrix = Affine::scale(-1, 1), .opacity = 0});
    list.add_stroke(Path().move_to({10, 50}).line_to({50, 50}), {.width = 4}, {});
    list.push_mask(invert);
    list.add({&everywhere});
    in_pixels_and_triangles([&](const Picture& picture) {
      EXPECT_NEAR(picture.ink(), invert ? 64 * 64 - 860 : 860, 2);
    });
  }
}

TEST_F(Layers, MasksWithinMasksLeaveWhatAllShow) {
  list.push_mask(*box(10.5F, 10, 50, 50), {});
  list.push_mask(*box(0, 20, 64, 60), {});
  list.push_mask(*box(20, 25, 30, 35), {}, true);
  list.add({&everywhere});
  in_pixels_and_triangles(
      [&](const Picture& picture) { EXPECT_NEAR(picture.ink(), 39.5 * 30 - 100, 1); });
}

TEST_F(Layers, AMaskWhoseEdgeIsElsewhereShowsAllOrNothing) {
  const Outline frame = *Outline::path("M0 0H64V64H0Z M10 10H54V54H10Z", FillRule::evenodd);
  const Affine nowhere = Affine::scale(std::numeric_limits<float>::quiet_NaN());
  const auto ink = [&](const Outline& mask, const Affine& matrix, bool invert) {
    list.clear();
    list.push_mask(mask, matrix, invert);
    list.add({box(27, 27, 37, 37)});
    EXPECT_NEAR(as_triangles(list, ground).ink(), drawn(list, ground).ink(), 0.5);
    return drawn(list, ground).ink();
  };
  for (const bool invert : {false, true}) {
    EXPECT_EQ(ink(disc, centre, invert), invert ? 0 : 100);
    EXPECT_EQ(ink(disc, centre * Affine::scale(1e6F), invert), invert ? 0 : 100);
    EXPECT_EQ(ink(frame, {}, invert), invert ? 100 : 0);
    EXPECT_EQ(ink(disc, nowhere, invert), invert ? 100 : 0);
    EXPECT_EQ(ink(disc, centre * Affine::scale(0), invert), invert ? 100 : 0);
    EXPECT_EQ(ink(Outline(), {}, invert), invert ? 100 : 0);
  }
}

TEST_F(Layers, AGroupFadesAsOnePicture) {
  list.push_group(0.5F);
  list.add({box(0, 0, 40, 64), {}, red});
  list.push_group(0.5F);
  list.add({box(20, 0, 60, 20), {}, blue});
  list.pop();
  list.add({box(20, 40, 60, 64), {}, blue});
  in_pixels([&](const Picture& picture) {
    expect_levels(picture.at(30, 50), {0, 0, 127.5, 127.5}, 1);
    expect_levels(picture.at(30, 10), {63.75, 0, 63.75, 127.5}, 1);
    expect_levels(picture.at(50, 10), {0, 0, 63.75, 63.75}, 1);
  });
  expect_levels(as_triangles(list, ground).at(50, 10), {0, 0, 63.75, 63.75}, 1);
}

/// The general formula of CSS's Compositing and Blending, on straight colours.
Levels by_css(BlendMode blend, const Color& source, const Color& behind) {
  Levels levels{};
  const std::array<std::array<double, 2>, 4> channels{
      {{source.r, behind.r}, {source.g, behind.g}, {source.b, behind.b}, {1, 1}}};
  for (std::size_t i = 0; i < 4; ++i) {
    const auto [s, b] = channels[i];
    const double mixed = blend == BlendMode::multiply ? s * b
                         : blend == BlendMode::screen ? s + b - s * b
                                                      : s;
    levels[i] =
        255 * (blend == BlendMode::add ? std::min(1.0, s * source.a + b * behind.a)
                                       : source.a * ((1 - behind.a) * s + behind.a * mixed) +
                                             (1 - source.a) * behind.a * b);
  }
  return levels;
}

TEST_F(Layers, AnItemOrAGroupBlendsAsInCssAlsoWithinAMask) {
  const Color source{0.9F, 0.5F, 0.1F, 0.8F};
  for (const BlendMode blend : all_blends) {
    for (const float alpha : {0.4F, 1.F}) {
      SCOPED_TRACE(static_cast<int>(blend));
      const Color behind{0.6F, 0.2F, 1, alpha};
      list.clear();
      list.add({&everywhere, {}, behind});
      list.push_mask(disc, centre);
      list.add_fill(*box(0, 0, 64, 29), {.fill = source, .opacity = 0.5F, .blend = blend});
      list.push_group(0.5F, blend);
      list.add({box(0, 35, 64, 64), {}, source});
      const auto check = [&](const Picture& picture) {
        for (const int y : {20, 44}) {
          expect_levels(picture.at(32, y), by_css(blend, {0.9F, 0.5F, 0.1F, 0.4F}, behind), 2);
        }
        expect_levels(picture.at(15, 15), by_css(blend, {0, 0, 0, 0}, behind), 1);
      };
      alpha == 1 ? in_pixels_and_triangles(check) : in_pixels(check);
    }
  }
}

TEST_F(Layers, ABlendWithinAGroupMeetsOnlyTheGroup) {
  list.add({&everywhere, {}, blue});
  list.push_group();
  list.add({box(0, 0, 32, 64), {}, Color{0.5F, 1, 1}});
  list.add_fill(everywhere, {.fill = red, .blend = BlendMode::multiply});
  in_pixels([&](const Picture& picture) {
    expect_levels(picture.at(10, 10), {127.5, 0, 0, 255}, 1);
    expect_levels(picture.at(50, 10), {255, 0, 0, 255}, 0);
  });
}

TEST_F(Layers, AMeshHasABatchForEachRunOfOneBlend) {
  using enum BlendMode;
  for (const BlendMode blend : {add, add, normal, screen}) {
    list.add_fill(disc, {.matrix = centre, .blend = blend});
    list.add_fill(disc, {.matrix = centre, .opacity = 0, .blend = multiply});
  }
  Mesh mesh;
  EXPECT_TRUE(mesh.batches().empty());
  mesh.build(list);
  const auto each = static_cast<std::uint32_t>(mesh.indices().size() / 4);
  const std::array<MeshBatch, 3> expected{
      {{add, 0, 2 * each}, {normal, 2 * each, each}, {screen, 3 * each, each}}};
  ASSERT_EQ(mesh.batches().size(), expected.size());
  for (std::size_t i = 0; i < expected.size(); ++i) {
    EXPECT_EQ(mesh.batches()[i].blend, expected[i].blend);
    EXPECT_EQ(mesh.batches()[i].first_index, expected[i].first_index);
    EXPECT_EQ(mesh.batches()[i].index_count, expected[i].index_count);
  }
}

TEST_F(Layers, ALinearGradientGoesOnPastItsEndsAndKeepsAHardStop) {
  const std::array<GradientStop, 4> stops{
      {{0.25F, red}, {0.5F, {0, 0, 0}}, {0.5F, blue}, {1, {0, 1, 1, 0}}}};
  list.add_fill(everywhere, {.gradient = {.from = {8, 0}, .to = {56, 0}, .stops = stops}});
  in_pixels_and_triangles([&](const Picture& picture) {
    for (int x = 0; x < 64; ++x) {
      SCOPED_TRACE(x);
      const double left = 255 * std::min((31.5 - x) / 12, 1.0);
      const double alpha = std::max((55.5 - x) / 24, 0.0);
      expect_levels(picture.at(x, 9),
                    x < 32 ? Levels{left, 0, 0, 255}
                           : Levels{0, 255 * alpha * (1 - alpha), 255 * alpha, 255 * alpha},
                    1.5);
    }
  });
}

TEST_F(Layers, AGradientHasUpTo64Stops) {
  std::vector<GradientStop> stops;
  for (int i = 0; i < 70; ++i) {
    const auto nth = static_cast<float>(i);
    stops.push_back({nth / 63, {static_cast<float>(i % 2), nth / 63, 0}});
  }
  // Stop i lies on the centre of pixel i.
  list.add_fill(everywhere, {.gradient = {.from = {0.5F, 0}, .to = {63.5F, 0}, .stops = stops}});
  in_pixels_and_triangles([&](const Picture& picture) {
    for (int x = 0; x < 64; ++x) {
      expect_levels(picture.at(x, 9), {255.0 * (x % 2), 255.0 * x / 63, 0, 255}, 1.5);
    }
  });
}

TEST_F(Layers, ARadialGradientsRingsGrowFromItsFocusToItsCircle) {
  const std::array<GradientStop, 2> stops{{{0, {0, 0, 0}}, {1, red}}};
  const Vec2 focus{12, 9};
  const Affine squash = centre * Affine::rotate(30) * Affine::scale(1, 0.75F);
  list.add_fill(everywhere, {.gradient = {Gradient::radial, {}, {0, 30}, focus, stops, squash}});
  const auto check = [&](const Picture& picture, double slack) {
    for (int i = 0; i < 64 * 64; i += 29) {
      const int x = i % 64;
      const int y = i / 64;
      const Vec2 at =
          squash.inverse() * Vec2{static_cast<float>(x) + 0.5F, static_cast<float>(y) + 0.5F};
      // Finds by halving the ring that passes through the pixel.
      float ring = 0.5F;
      for (int round = 2; round < 14; ++round) {
        ring += std::ldexp(length(at - focus * (1 - ring)) > 30 * ring ? 1.F : -1.F, -round);
      }
      expect_levels(picture.at(x, y), {255.0 * ring, 0, 0, 255}, slack);
    }
  };
  in_pixels([&](const Picture& picture) { check(picture, 1.5); });
  check(as_triangles(list, ground), 5);
}

/// Seeded masks within one another, around strokes, gradients and blends.
struct Medley {
  Medley(unsigned seed, float side, bool groups) : dice(seed) {
    for (int i = 0; i < 24; ++i) {
      const Outline& outline = outlines.emplace_back(
          i % 3 == 0 ? dice.scribble(7, FillRule::evenodd) : Outline::circle(0.8F));
      const Affine matrix = dice.matrix(side, side * 0.8F);
      const BlendMode blend = dice.below(2) == 0 ? BlendMode::normal : all_blends[dice.below(4)];
      if (dice.below(3) == 0) list.pop();
      if (i % 4 == 1) {
        list.push_mask(outline, matrix, dice.below(2) == 0);
      } else if (i % 4 == 3 && groups) {
        list.push_group(dice.between(0.4F, 1.2F), blend);
      } else {
        paint(outline, {.matrix = matrix, .fill = dice.fill(), .blend = blend});
      }
    }
  }

  void paint(const Outline& outline, DrawStyle style) {
    std::vector<GradientStop> stops(static_cast<std::size_t>(dice.below(2) * (2 + dice.below(8))));
    float offset = 0;
    for (GradientStop& stop : stops)
      stop = {offset += dice.between(0, 0.3F), dice.fill().colors[0]};
    style.gradient = {style.fill.gradient, {}, {0.7F, 0.2F}, Vec2{0.2F, -0.3F}, stops};
    if (dice.below(3) == 0) {
      list.add_stroke(Path::around(outline), {.width = 0.2F, .trim_end = 0.7F}, style);
    } else {
      list.add_fill(outline, style);
    }
  }

  Dice dice;
  std::deque<Outline> outlines;
  DrawList list;
};

TEST(LayeredLists, ComeOutTheSameInBandsAndNearlySoByEveryKernel) {
  for (unsigned seed = 0; seed < 6; ++seed) {
    // The first is drawn in several strips by any kernel.
    const int side = seed == 0 ? 500 : 99;
    const Medley medley(seed, static_cast<float>(side), true);
    const Picture ground(side, side, 0xc0304050);
    Picture first = ground;
    for_each_kernel([&](bool plain) {
      const Picture whole = drawn(medley.list, ground);
      Picture banded = ground;
      Rasterizer rasterizer;
      for (int top = 0; top < side; top += 37) {
        rasterizer.draw(medley.list, banded.surface(), {top, top + 37});
      }
      EXPECT_TRUE(banded.pixels == whole.pixels) << seed;
      if (plain) first = whole;
      EXPECT_LT(difference(whole, first).mean, 1) << seed;
    });
  }
}

TEST(LayeredLists, AreAsBrightInOneBitAsInColour) {
  for (unsigned seed = 0; seed < 8; ++seed) {
    Medley medley(seed, 96, true);
    DrawList& list = medley.list;
    if (seed % 2 == 0) {
      // With no blend it stays in greys.
      list.clear();
      list.push_group(0.7F);
      medley.paint(medley.outlines[1], {.matrix = {60, 0, 0, 60, 50, 40}});
      list.push_mask(medley.outlines[0], {70, 0, 0, 70, 48, 48}, seed % 4 == 0);
      medley.paint(medley.outlines[1], {.matrix = {40, 0, 0, 40, 60, 50}, .fill = red});
    }
    const Picture colors = drawn(list, {96, 96, 0xff000000});
    for_each_kernel([&](bool) {
      std::vector<std::uint8_t> bits(12 * 96);
      Rasterizer().draw(list, OneBitSurface{bits.data(), 96, 96});
      for (int i = 0; i < 96 * 96; ++i) {
        const std::uint32_t p = colors.pixels[i];
        const double grey = 0.2126 * (p >> 16 & 255) + 0.7152 * (p >> 8 & 255) + 0.0722 * (p & 255);
        const int threshold = detail::dither_thresholds[i / 96 % 8][i % 8];
        if (std::abs(grey - threshold) < 4) continue;
        ASSERT_EQ((bits[i / 8] << i % 8 & 0x80) != 0, grey > threshold) << seed << " at " << i;
      }
    });
  }
}

TEST(LayeredLists, LookTheSameAsTriangles) {
  const Picture ground(128, 128, 0xff506070);
  for (unsigned seed = 0; seed < 8; ++seed) {
    const Medley medley(seed, 128, false);
    EXPECT_LT(difference(as_triangles(medley.list, ground), drawn(medley.list, ground)).mean, 2)
        << seed;
  }
}

TEST(LayeredLists, TakeNoMemoryInASteadyFrameOfMovingStrokesAndMasks) {
  const std::array<GradientStop, 3> stops{{{0, red}, {0.4F, blue}, {1, {0, 1, 0, 0.5F}}}};
  const std::array<float, 2> dash{9, 5};
  std::array shapes{Path().add_circle({}, 40), Path().add_rectangle({{-50, -20}, {50, 20}}, 5)};
  ASSERT_TRUE(match_paths(shapes));
  for_each_kernel([&](bool) {
    Picture picture(128, 128);
    std::vector<std::uint8_t> bits(16 * 128);
    Rasterizer rasterizer;
    Mesh mesh;
    DrawList list;
    Path morph;
    const auto frame = [&](float time) {
      const Affine place = Affine::translate({64, 64}) * Affine::rotate(360 * time);
      morph.set_morph(shapes[0], {&shapes[1], 1}, {&time, 1});
      list.clear();
      list.push_group(0.8F);
      list.begin_mask();
      list.add_fill(morph, {.matrix = place});
      list.push_mask();
      list.add_stroke(shapes[0], {.width = 9, .dash = dash, .dash_offset = 20 * time},
                      {.matrix = place, .blend = BlendMode::screen});
      list.pop();
      list.add_stroke(morph, {.width = 6, .cap = LineCap::round, .trim_end = time},
                      {.matrix = place, .gradient = {Gradient::radial, {}, {50, 0}, {}, stops}});
      rasterizer.draw(list, picture.surface());
      rasterizer.draw(list, OneBitSurface{bits.data(), 128, 128});
      mesh.build(list);
    };
    const auto lap = [&] {
      for (int i = 1; i <= 12; ++i) frame(static_cast<float>(i) / 12);
    };
    lap();
    const std::size_t before = allocations();
    lap();
    EXPECT_EQ(allocations(), before);
    EXPECT_GT(picture.ink(), 1000);
  });
}

TEST(LayeredLists, KeepToTheirRowsAndToFiniteVerticesWhateverTheNumbers) {
  constexpr float infinity = std::numeric_limits<float>::infinity();
  const std::array wild{0.F, 1e-30F, 1e9F, -1e17F, 3e38F, infinity, -infinity, std::nanf("")};
  const Outline disc = Outline::circle(12);
  Dice dice(9);
  const auto any = [&](float tame) { return dice.below(12) == 0 ? wild[dice.below(8)] : tame; };
  const auto point = [&] { return Vec2{any(dice.between(-20, 20)), any(dice.between(-20, 20))}; };
  const auto matrix = [&] { return Affine{any(1), any(0.2F), any(0), any(1), any(16), any(16)}; };
  Mesh mesh;
  for (int round = 0; round < 80; ++round) {
    const std::array<GradientStop, 2> stops{{{any(0), {any(1), 0, 0, any(1)}}, {any(1), blue}}};
    const std::array dash{any(7), any(3)};
    const DrawStyle style{matrix(),
                          dice.fill(),
                          {dice.fill().gradient, point(), point(), point(),
                           std::span(stops).first(static_cast<std::size_t>(round % 3)), matrix()},
                          any(1),
                          all_blends[dice.below(4)]};
    DrawList list;
    list.push_mask(disc, matrix(), round % 2 == 0);
    list.push_group(any(0.8F), all_blends[dice.below(4)]);
    list.add_fill(disc, style);
    list.add_stroke(Path().cubic_to(point(), point(), point()).line_to(point()),
                    {any(4), LineCap::round, LineJoin::miter, any(4), dash, any(1), any(0.1F),
                     any(0.9F), any(0.5F)},
                    style);
    for_each_kernel([&](bool) {
      Picture picture(48, 48);
      Rasterizer().draw(list, Surface{&picture.pixels[8 * 48 + 8], 32, 32, 48}, {4, 28});
      for (int y = 12; y < 36; ++y) std::fill_n(&picture.pixels[y * 48 + 8], 32, 0);
      ASSERT_TRUE(picture.pixels == Picture(48, 48).pixels) << round;
    });
    mesh.build(list, {.clip = {{}, {32, 32}}});
    for (const Vertex& vertex : mesh.vertices()) {
      ASSERT_TRUE(std::isfinite(vertex.position.x + vertex.position.y)) << round;
    }
  }
}

TEST_F(Layers, NestUpTo64DeepAndADeeperOneDoesNothing) {
  for (int depth = 1; depth <= 70; ++depth) {
    list.push_mask(*box(static_cast<float>(depth - 1) - 0.5F, static_cast<float>(depth - 1), 99,
                        static_cast<float>(depth)),
                   {}, true);
  }
  list.add({box(0, 0, 70, 70)});
  // Row i keeps i - 0.5 pixels, and the six rows of the masks that are too deep keep all.
  EXPECT_NEAR(drawn(list, {70, 70}).ink(), 63.0 * 63 / 2 + 6 * 70, 1);
}

TEST_F(Layers, ACopyOfAListOwnsItsStrokesMasksAndGradients) {
  Medley medley(3, 64, true);
  const Picture expected = drawn(medley.list, ground);
  const DrawList copy = medley.list;
  medley.list = DrawList();
  EXPECT_GT(expected.ink(), 100);
  EXPECT_TRUE(drawn(copy, ground).pixels == expected.pixels);
}

}  // namespace
}  // namespace anima::testing
