#include "export/raster/painter.hpp"

#include <gtest/gtest.h>

#include <array>

namespace anima::exports {
namespace {

TEST(Painter, KeepsMasksAndGradientsInPlaceInABandOfAPicture) {
  const Outline disc = Outline::circle(20);
  const Outline square = Outline::rectangle({{0, 0}, {64, 128}});
  constexpr std::array stops{GradientStop{0, {1, 0, 0}}, GradientStop{1, {0, 0, 1}}};
  DrawList list;
  list.push_mask(disc, Affine::translate({32, 70}));
  list.add_fill(square, {.gradient = {.from = {0, 72}, .to = {0, 74}, .stops = stops}});

  Painter painter{{.width = 64, .height = 128}};
  const Image& band = painter.paint_rows(list, 64, 64);
  const auto at = [&](std::size_t y) { return band.pixels.at(((y - 64) * 64) + 32); };
  EXPECT_EQ(at(66), pack({255, 0, 0, 255}));
  EXPECT_EQ(at(88), pack({0, 0, 255, 255}));
  EXPECT_EQ(at(92), 0U);
}

}  // namespace
}  // namespace anima::exports
