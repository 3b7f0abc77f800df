#pragma once

// What the tests of paths, strokes and morphs measure them by.

#include <anima/render/rasterizer.hpp>

#include <gtest/gtest.h>

#include <cstdint>
#include <numbers>
#include <string_view>
#include <vector>

namespace anima::testing {

inline constexpr float pi = std::numbers::pi_v<float>;

inline Path parsed(std::string_view data) { return *Path::parse(data); }

/// The alpha of a list's pixels, on a square of 100.
struct Ink {
  static constexpr int side = 100;

  explicit Ink(const DrawList& list) {
    Rasterizer().draw(list, Surface{pixels.data(), side, side});
  }
  [[nodiscard]] float at(int x, int y) const {
    return static_cast<float>(pixels[y * side + x] >> 24) / 255;
  }
  [[nodiscard]] float area() const {
    std::uint32_t sum = 0;
    for (const std::uint32_t pixel : pixels) sum += pixel >> 24;
    return static_cast<float>(sum) / 255;
  }

  std::vector<std::uint32_t> pixels = std::vector<std::uint32_t>(side * side);
};

inline Ink stroked(const Path& path, const Stroke& stroke, const Affine& matrix = {}) {
  DrawList list;
  list.add_stroke(path, stroke, {.matrix = matrix});
  return Ink(list);
}

inline Ink filled(const Path& path, FillRule rule = FillRule::nonzero) {
  DrawList list;
  list.add_fill(path, {}, rule);
  return Ink(list);
}

/// Points along every curve of a path, `steps` to each and its end.
inline std::vector<Vec2> samples_of(const Path& path, int steps) {
  std::vector<Vec2> samples;
  const std::span<const Vec2> p = path.points();
  std::uint32_t begin = 0;
  for (const std::uint32_t end : path.contour_ends()) {
    for (std::uint32_t i = begin; i + 2 < end; i += 3) {
      for (int k = 0; k <= steps; ++k) {
        const float t = static_cast<float>(k) / static_cast<float>(steps);
        const float s = 1 - t;
        samples.push_back(p[i] * (s * s * s) + p[i + 1] * (3 * s * s * t) +
                          p[i + 2] * (3 * s * t * t) +
                          p[i + 3 < end ? i + 3 : begin] * (t * t * t));
      }
    }
    begin = end;
  }
  return samples;
}

inline void expect_at(Vec2 point, Vec2 expected, float slack = 0.01F) {
  EXPECT_NEAR(point.x, expected.x, slack);
  EXPECT_NEAR(point.y, expected.y, slack);
}

}  // namespace anima::testing
