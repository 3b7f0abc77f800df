#include <gtest/gtest.h>

#include <bit>
#include <string>

#include "render/picture.hpp"
#include "support/kernels.hpp"

namespace anima::testing {
namespace {

struct Bits {
  Bits(int columns, int rows, std::uint8_t ground = 0)
      : width(columns),
        height(rows),
        bytes(static_cast<std::size_t>((columns + 7) / 8 * rows), ground) {}

  Bits& draw(const DrawList& list, Band band = {}) {
    Rasterizer().draw(list, OneBitSurface{bytes.data(), width, height}, band);
    return *this;
  }
  [[nodiscard]] int at(int x, int y) const {
    return bytes[y * ((width + 7) / 8) + x / 8] >> (7 - x % 8) & 1;
  }
  /// How many are white in an 8 by 8 block.
  [[nodiscard]] int whites(int left, int top) const {
    int count = 0;
    for (int i = 0; i < 64; ++i) count += at(left + i % 8, top + i / 8);
    return count;
  }

  int width;
  int height;
  std::vector<std::uint8_t> bytes;
};

TEST(OneBit, TheLeftmostPixelIsTheHighBitAndWhiteIsSet) {
  const Outline bar = Outline::rectangle({{1, 0}, {11, 1}});
  EXPECT_EQ(Bits(16, 2).draw(list_of({{&bar}})).bytes,
            (std::vector<std::uint8_t>{0x7f, 0xe0, 0, 0}));
  EXPECT_EQ(Bits(16, 2, 0xff).draw(list_of({{&bar, {}, Color{0, 0, 0, 1}}})).bytes,
            (std::vector<std::uint8_t>{0x80, 0x1f, 0xff, 0xff}));
}

TEST(OneBit, AGreyLightsItsShareOfEveryBlock) {
  const Outline cover = Outline::rectangle({{0, 0}, {24, 24}});
  for (int share = 0; share <= 64; ++share) {
    const float grey = static_cast<float>(share) / 64;
    EXPECT_EQ(Bits(24, 24).draw(list_of({{&cover, {}, Color{grey, grey, grey, 1}}})).whites(5, 3),
              share);
  }
}

TEST(OneBit, TheDitherStaysStillWhileAShapeMoves) {
  const Outline orb = Outline::circle(30);
  const auto middle = [&](float shift) {
    Bits bits(80, 80);
    bits.draw(list_of({{&orb, Affine::translate({40 + shift, 40 - shift}), Color::hex(0x7090a0)}}));
    std::vector<int> pixels(400);
    for (int i = 0; i < 400; ++i) pixels[i] = bits.at(30 + i % 20, 30 + i / 20);
    return pixels;
  };
  for (const float shift : {0.3F, 1.F, 2.5F, 7.F}) EXPECT_EQ(middle(shift), middle(0));
}

TEST(OneBit, ShowsTheBrightnessOfTheColourPicture) {
  const Jumble jumble(31, 12, 160);
  const Picture color = drawn(jumble.list, {160, 160, 0xff000000});
  const Bits bits = Bits(160, 160).draw(jumble.list);
  for (int block = 0; block < 400; ++block) {
    const int left = block % 20 * 8;
    const int top = block / 20 * 8;
    double luma = 0;
    for (int i = 0; i < 64; ++i) {
      const std::uint32_t p = color.at(left + i % 8, top + i / 8);
      luma += (0.2126 * (p >> 16 & 255) + 0.7152 * (p >> 8 & 255) + 0.0722 * (p & 255)) / 255;
    }
    EXPECT_NEAR(bits.whites(left, top), luma, 5) << block;
  }
}

TEST(OneBit, WhatIsNotDrawnOverKeepsItsBits) {
  const Outline dot = Outline::circle(2);
  const Bits bits = Bits(21, 20, 0x5a).draw(list_of({{&dot, Affine::translate({4, 4})}}));
  for (std::size_t i = 0; i < bits.bytes.size(); ++i) {
    const bool under_dot = i % 3 == 0 && i / 3 >= 2 && i / 3 < 6;
    EXPECT_EQ(bits.bytes[i] == 0x5a, !under_dot) << i;
  }
}

TEST(OneBit, EveryKernelDithersSolidGreysToTheSameBitsAndKeepsTheRest) {
  const Outline bar = Outline::rectangle({{0, 0}, {61, 19}});
  DrawList list;
  for (const float x : {150.F, 3.F, 290.F}) {
    list.add({&bar, Affine::translate({x, 2}), Color{x / 400, x / 400, x / 400, 1}});
  }
  std::vector<std::uint8_t> expected;
  for_each_kernel([&](bool plain) {
    const Bits bits = Bits(333, 24, 0x5a).draw(list);
    if (plain) expected = bits.bytes;
    EXPECT_EQ(bits.bytes, expected);
    EXPECT_EQ(bits.whites(160, 8), 24);
    EXPECT_EQ(bits.bytes[10 * 42 + 12], 0x5a);
    EXPECT_EQ(bits.bytes[10 * 42 + 41] & 7, 0x5a & 7);
  });
}

TEST(OneBit, KernelsDifferInUnderOneBitInAHundred) {
  const Jumble jumble(33, 40, 500);
  std::vector<std::uint8_t> expected;
  for_each_kernel([&](bool plain) {
    const Bits bits = Bits(501, 500).draw(jumble.list);
    if (plain) expected = bits.bytes;
    int different = 0;
    for (std::size_t i = 0; i < expected.size(); ++i) {
      different += std::popcount(static_cast<unsigned>(expected[i] ^ bits.bytes[i]));
    }
    EXPECT_LT(different, 501 * 500 / 100);
  });
}

TEST(OneBit, AnOutlineOfVeryManyPointsLightsEachOfItsSquares) {
  std::string data;
  for (int i = 0; i < 6'400; ++i) {
    data += "M" + std::to_string(i % 80 * 8) + " " + std::to_string(i / 80 * 8) + "h3v5h-3z";
  }
  const Outline squares = *Outline::path(data);
  for_each_kernel([&](bool) {
    const Bits bits = Bits(640, 640).draw(list_of({{&squares}}));
    for (int i = 0; i < 6'400; ++i) ASSERT_EQ(bits.whites(i % 80 * 8, i / 80 * 8), 15) << i;
  });
}

TEST(OneBit, BandsAndABackwardStrideGiveTheSameBits) {
  const Jumble jumble(32, 30, 64);
  const Bits whole = Bits(64, 64).draw(jumble.list);
  EXPECT_EQ(Bits(64, 64).draw(jumble.list, {.bottom = 13}).draw(jumble.list, {.top = 13}).bytes,
            whole.bytes);
  Bits flipped(64, 64);
  Rasterizer().draw(jumble.list, OneBitSurface{&flipped.bytes[63 * 8], 64, 64, -8});
  for (int i = 0; i < 64 * 64; ++i) {
    ASSERT_EQ(flipped.at(i % 64, 63 - i / 64), whole.at(i % 64, i / 64));
  }
}

}  // namespace
}  // namespace anima::testing
