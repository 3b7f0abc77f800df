#pragma once

#include <anima/render/rasterizer.hpp>

#include <cstdint>
#include <initializer_list>
#include <random>
#include <vector>

namespace anima::testing {

/// Premultiplied pixels, blue in the low byte, as Cairo keeps them.
struct Picture {
  Picture(int columns, int rows, std::uint32_t ground = 0)
      : width(columns), height(rows), pixels(static_cast<std::size_t>(columns * rows), ground) {}

  [[nodiscard]] Surface surface() {
    return {.pixels = pixels.data(), .width = width, .height = height, .order = PixelOrder::bgra};
  }
  [[nodiscard]] std::uint32_t at(int x, int y) const { return pixels[y * width + x]; }
  [[nodiscard]] int alpha(int x, int y) const { return static_cast<int>(at(x, y) >> 24); }
  /// The sum of the pixels' alphas, in whole pixels.
  [[nodiscard]] double ink() const;

  int width;
  int height;
  std::vector<std::uint32_t> pixels;
};

/// Of the channel that differs most in each pixel, in levels of 255.
struct Difference {
  int worst = 0;
  double mean = 0;
};

[[nodiscard]] Difference difference(const Picture& a, const Picture& b);
[[nodiscard]] DrawList list_of(std::initializer_list<DrawItem> items);

/// These draw over a copy of `ground`.
[[nodiscard]] Picture drawn(const DrawList& list, Picture ground);
/// Cairo's picture at `fineness` times the size each way, averaged back down.
[[nodiscard]] Picture drawn_by_cairo(const DrawList& list, Picture ground, int fineness = 1);

/// Seeded shapes, fills and matrices.
class Dice {
 public:
  explicit Dice(unsigned seed) : engine_(seed) {}

  float between(float low, float high);
  int below(int limit) { return static_cast<int>(engine_() % static_cast<unsigned>(limit)); }
  /// These two lie within a unit of the origin. A lump does not cross itself.
  Outline lump();
  Outline scribble(int corners, FillRule rule);
  Fill fill();
  /// Turned, stretched and perhaps mirrored, somewhere on or near a square of that side.
  Affine matrix(float side, float largest_scale);

 private:
  std::mt19937 engine_;
};

/// Lumps, scribbles and rings in every kind of fill, some across the borders of a square.
struct Jumble {
  Jumble(unsigned seed, int count, float side);

  std::vector<Outline> outlines;
  DrawList list;
};

}  // namespace anima::testing
