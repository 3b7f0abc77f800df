#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <thread>

#include "render/picture.hpp"
#include "shape/shapes.hpp"
#include "support/kernels.hpp"

namespace anima::testing {
namespace {

constexpr std::uint32_t dusk = 0xff14121f;

Fill fading(Color hue) {
  const auto at = [&](float alpha) { return Color{hue.r, hue.g, hue.b, alpha}; };
  return {Gradient::radial, {at(0.9F), at(0.6F), at(0.1F), at(0)}};
}

/// Each item is drawn by itself, so that rounding does not add up.
void expect_kernels_agree(const DrawList& list, const Picture& ground) {
  for (const DrawItem& item : list.items()) {
    Picture expected = ground;
    for_each_kernel([&](bool plain) {
      const Picture picture = drawn(list_of({item}), ground);
      if (plain) expected = picture;
      EXPECT_LE(difference(picture, expected).worst, 2) << "item " << &item - list.items().data();
    });
  }
}

TEST(Kernels, AgreeWithinTwoLevelsOnSmallShapes) {
  expect_kernels_agree(Jumble(11, 400, 61).list, {61, 59, 0x80402010});
}

TEST(Kernels, AgreeWithinTwoLevelsOnShapesOfManyTilesAndSlabs) {
  expect_kernels_agree(Jumble(12, 36, 700).list, {701, 693, dusk});
}

TEST(Kernels, AgreeOnSidesThousandsOfPixelsLong) {
  const Outline bar = Outline::rectangle({{-3000, -2.3F}, {3000, 2.3F}});
  for (const float tilt : {0.F, 0.001F, 0.2F, -0.3F}) {
    expect_kernels_agree(list_of({{&bar, Affine::translate({2500, 20}) * Affine::rotate(tilt)}}),
                         {5003, 40});
    expect_kernels_agree(
        list_of({{&bar, Affine::translate({20, 2500}) * Affine::rotate(90 + tilt)}}), {40, 5003});
  }
}

TEST(Kernels, AgreeOnAShapeAsWideAsTheWidestSurface) {
  const Outline wedge =
      Outline::polygon(std::array<Vec2, 3>{{{-9, 1.5F}, {32'790, 3}, {32'790, 19.5F}}});
  expect_kernels_agree(list_of({{&wedge}}), {32'768, 21});
}

TEST(Rasterizer, WhereASurfaceStartsInMemoryChangesNoPixel) {
  const Jumble jumble(14, 12, 300);
  for_each_kernel([&](bool) {
    const Picture expected = drawn(jumble.list, {304, 301, dusk});
    for (std::ptrdiff_t skipped = 1; skipped < 8; ++skipped) {
      std::vector<std::uint32_t> memory(expected.pixels.size() + skipped, dusk);
      Rasterizer().draw(
          jumble.list,
          {.pixels = &memory[skipped], .width = 304, .height = 301, .order = PixelOrder::bgra});
      EXPECT_TRUE(std::equal(memory.begin() + skipped, memory.end(), expected.pixels.begin()));
      EXPECT_EQ(memory[skipped - 1], dusk);
    }
  });
}

TEST(Kernels, AgreeOnAnOutlineOfManyTinySides) {
  std::vector<Vec2> corners(20'000);
  float angle = 0;
  for (Vec2& corner : corners) corner = Affine::rotate(angle += 0.018F) * Vec2{1, 0};
  const Outline fine = Outline::polygon(corners);
  expect_kernels_agree(list_of({{&fine, {3, 0, 0, 3, 9, 9}}, {&fine, {0.7F, 0, 0, 60, 9.1F, 70}}}),
                       {20, 140});
}

TEST(Rasterizer, CoversPixelsByTheirExactArea) {
  const Outline box = Outline::rectangle({{1.25F, 1}, {4, 3.5F}});
  for_each_kernel([&](bool) {
    const Picture picture = drawn(list_of({{&box}}), {6, 5});
    EXPECT_EQ(picture.at(2, 1), 0xffffffff);
    EXPECT_EQ(picture.at(1, 1), 0xbfbfbfbf);  // three quarters
    EXPECT_EQ(picture.at(1, 3), 0x60606060);  // three eighths
    EXPECT_EQ(picture.at(4, 1), 0U);
    EXPECT_EQ(picture.at(2, 0), 0U);
    EXPECT_EQ(picture.at(2, 4), 0U);
  });
}

TEST(Rasterizer, ALargeShapeIsExactlyItsColourInsideAndLeavesTheOutsideAlone) {
  const Outline ring = detail::make_ring(1, 0.5F);
  const DrawList list = list_of({{&ring, {290, 0, 0, 290, 300, 300}, Color::hex(0x01fe80)}});
  for_each_kernel([&](bool) {
    const Picture picture = drawn(list, {600, 600, 0xffff00ff});
    int wrong = 0;
    for (int y = 0; y < 600; ++y) {
      for (int x = 0; x < 600; ++x) {
        const float out = length(Vec2{x + 0.5F, y + 0.5F} - Vec2{300, 300});
        if (out > 146 && out < 289) wrong += picture.at(x, y) != 0xff01fe80;
        if (out < 144 || out > 291) wrong += picture.at(x, y) != 0xffff00ff;
      }
    }
    EXPECT_EQ(wrong, 0);
  });
}

TEST(Rasterizer, WritesRedFirstUnlessToldOtherwise) {
  const Outline box = Outline::rectangle({{0, 0}, {1, 1}});
  const DrawList list = list_of({{&box, {}, Color::hex(0x102030)}});
  for_each_kernel([&](bool) {
    std::uint32_t pixel = 0;
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(&pixel);
    Rasterizer().draw(list, Surface{.pixels = &pixel, .width = 1, .height = 1});
    EXPECT_EQ(std::vector<int>(bytes, bytes + 4), (std::vector{0x10, 0x20, 0x30, 0xff}));
    Rasterizer().draw(list, Surface{&pixel, 1, 1, 0, PixelOrder::bgra});
    EXPECT_EQ(std::vector<int>(bytes, bytes + 4), (std::vector{0x30, 0x20, 0x10, 0xff}));
  });
}

TEST(Rasterizer, AnyStrideAndOrderGiveTheSamePictureAndThePaddingIsLeftAlone) {
  constexpr int width = 203;
  constexpr int height = 190;
  constexpr std::uint32_t guard = 0x12345678;
  const Jumble jumble(13, 40, 200);
  const auto swap_red_and_blue = [](std::uint32_t p) {
    return (p & 0xff00ff00) | (p & 255) << 16 | (p >> 16 & 255);
  };
  for_each_kernel([&](bool) {
    const Picture expected = drawn(jumble.list, {width, height});
    for (const int stride : {width + 1, 256, -width, -211}) {
      Picture memory(std::abs(stride), height + 2, guard);
      Picture wanted = memory;
      const int first = (stride > 0 ? 1 : height) * memory.width;
      for (int i = 0; i < width * height; ++i) {
        const int at = first + i / width * stride + i % width;
        memory.pixels[at] = 0;
        wanted.pixels[at] = swap_red_and_blue(expected.pixels[i]);
      }
      Rasterizer().draw(jumble.list, Surface{&memory.pixels[first], width, height, stride});
      EXPECT_EQ(difference(memory, wanted).worst, 0) << stride;
    }
  });
}

TEST(Rasterizer, ClippingShowsWhatALargerSurfaceWould) {
  const Jumble jumble(14, 60, 50);
  for (DrawItem item : jumble.list.items()) {
    for_each_kernel([&](bool) {
      const Picture clipped = drawn(list_of({item}), {50, 50});
      DrawItem moved = item;
      moved.matrix = Affine::translate({64, 64}) * item.matrix;
      const Picture whole = drawn(list_of({moved}), {178, 178});
      Picture middle(50, 50);
      for (int i = 0; i < 50 * 50; ++i) middle.pixels[i] = whole.at(64 + i % 50, 64 + i / 50);
      EXPECT_LE(difference(clipped, middle).worst, 2);
    });
  }
}

TEST(Rasterizer, NoChannelEverPassesItsAlpha) {
  const Jumble jumble(15, 200, 80);
  for_each_kernel([&](bool) {
    for (const std::uint32_t p : drawn(jumble.list, {80, 80}).pixels) {
      ASSERT_LE(std::max({p & 255, p >> 8 & 255, p >> 16 & 255}), p >> 24);
    }
  });
}

TEST(Rasterizer, ASurfaceThatMakesNoSenseIsLeftAlone) {
  const Outline cover = Outline::rectangle({{-9, -9}, {9, 9}});
  const DrawList list = list_of({{&cover}});
  Picture picture(4, 4);
  std::uint32_t* pixels = picture.pixels.data();
  for (const Surface& surface : {Surface{nullptr, 4, 4}, Surface{pixels, -4, 4},
                                 Surface{pixels, 4, 0}, Surface{pixels, 4, 4, 3}}) {
    Rasterizer().draw(list, surface);
  }
  EXPECT_EQ(picture.ink(), 0);
}

TEST(Glow, MatchesCairoUnderAnyMatrix) {
  Dice dice(16);
  const Outline disc = Outline::circle(2);
  for (int i = 0; i < 60; ++i) {
    const Affine shear{1, 0, dice.between(-1, 1), 1, 0, 0};
    const Affine matrix = dice.matrix(61, 30) * shear;
    const DrawList list = list_of({{&disc, matrix, fading({1, 0.8F, 0.3F})}});
    const Picture expected = drawn_by_cairo(list, {61, 61, dusk});
    for_each_kernel(
        [&](bool) { EXPECT_LE(difference(drawn(list, {61, 61, dusk}), expected).worst, 3) << i; });
  }
}

TEST(Glow, AFadingShapeThatIsNotAWholeDiscKeepsItsEdge) {
  const Outline disc = Outline::circle(1);
  const Outline ring = detail::make_ring(1, 0.8F);
  const Outline slit = *Outline::path("M0-.1-.002-1A1 1 0 0 0 0 1 1 1 0 0 0 .002-1z");
  const Affine matrix{300, 0, 0, 300, 4.5F, 99.5F};
  for_each_kernel([&](bool) {
    const auto alpha_of = [&](const Outline& outline, int y) {
      const DrawList list = list_of({{&disc, {1.5F, 0, 0, 1.5F, 0, 0}, fading({1, 1, 1})},
                                     {&outline, matrix, fading({1, 1, 1})}});
      return drawn(list, {9, 100}).alpha(4, y);
    };
    EXPECT_EQ(alpha_of(ring, 99), 0);
    EXPECT_LT(alpha_of(slit, 5), alpha_of(disc, 5) - 20);
  });
}

TEST(Bands, GiveExactlyTheWholeSurfacesPixelsAndTouchNoOtherRow) {
  constexpr int side = 610;
  Jumble jumble(17, 30, side);
  const Outline disc = Outline::circle(1);
  jumble.list.add({&disc, {200, 50, 0, 250, 300, 300}, fading({1, 0, 1})});
  for_each_kernel([&](bool) {
    const Picture expected = drawn(jumble.list, {side, side, dusk});
    Picture picture(side, side, dusk);
    Rasterizer rasterizer;
    int top = -5;
    for (const int bottom : {1, 2, 45, 46, 203, 400, 609, 700}) {
      rasterizer.draw(jumble.list, picture.surface(), {top, bottom});
      Picture so_far = expected;
      std::fill(so_far.pixels.begin() + std::min(bottom, side) * side, so_far.pixels.end(), dusk);
      EXPECT_EQ(difference(picture, so_far).worst, 0) << bottom;
      top = bottom;
    }
  });
}

TEST(Rasterizer, ALongListOnALargeSurfaceComesOutAsItsItemsDoOneByOne) {
  const Jumble jumble(19, 500, 400);
  Dice dice(20);
  const Outline detailed = detail::make_shard(1, 300, 0, 0.2F);
  DrawList list;
  for (DrawItem item : jumble.list.items()) {
    if (list.items().size() == 30 || list.items().size() == 270) item.outline = &detailed;
    item.matrix =
        Affine::translate({dice.between(0, 2400), 0}) * Affine::scale(0.4F, 1) * item.matrix;
    list.add(item);
  }
  Picture expected(2600, 400);
  Rasterizer rasterizer;
  for (const DrawItem& item : list.items()) rasterizer.draw(list_of({item}), expected.surface());
  EXPECT_EQ(difference(drawn(list, {2600, 400}), expected).worst, 0);
}

TEST(Bands, CanBeDrawnAtOnceByTwoThreads) {
  const Jumble jumble(18, 300, 200);
  Picture picture(200, 200, dusk);
  std::thread lower([&] { Rasterizer().draw(jumble.list, picture.surface(), {.top = 97}); });
  Rasterizer().draw(jumble.list, picture.surface(), {.bottom = 97});
  lower.join();
  EXPECT_EQ(difference(picture, drawn(jumble.list, {200, 200, dusk})).worst, 0);
}

}  // namespace
}  // namespace anima::testing
