#pragma once

// The first step of every export in pixels: from a draw list to an `Image` on its background.

#include <anima/core/color.hpp>
#include <anima/render/rasterizer.hpp>

#include <cstdint>
#include <vector>

#include "export/raster/image.hpp"

namespace anima::exports {

inline constexpr Color dark_ground = Color::hex(0x14121f);
inline constexpr Color no_ground{0, 0, 0, 0};

/// What a picture is drawn on.
struct Canvas {
  int width = 256;
  int height = 256;
  Color background = no_ground;
  /// Every pixel is black, white or clear, as a 1-bit screen would show it.
  bool one_bit = false;

  [[nodiscard]] std::int64_t area() const { return std::int64_t{width} * height; }
  [[nodiscard]] bool opaque() const { return background.a >= 1; }
};

/// Turns draw lists into images. It keeps its memory from one to the next.
class Painter {
 public:
  explicit Painter(const Canvas& canvas) : canvas_(canvas) {}

  /// The image is good until the next call.
  const Image& paint(const DrawList& list) { return paint_rows(list, 0, canvas_.height); }

  /// Only those rows, for a picture too large to hold whole.
  const Image& paint_rows(const DrawList& list, int top, int rows);

 private:
  void paint_color(const DrawList& list, int rows);
  void paint_one_bit(const DrawList& list, int rows);

  Canvas canvas_;
  Rasterizer rasterizer_;
  DrawList shifted_;
  Image image_;
  std::vector<std::uint8_t> over_black_;
  std::vector<std::uint8_t> over_white_;
};

}  // namespace anima::exports
