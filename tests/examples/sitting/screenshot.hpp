#pragma once

#include <anima/core/geometry.hpp>

#include <SDL_rect.h>

#include <array>
#include <cstdint>
#include <vector>

namespace updraft {

/// What the game's window showed.
struct Screenshot {
  static constexpr int width = 960;
  static constexpr int height = 600;
  using Rgb = std::array<std::uint8_t, 3>;

  /// The strongest channel of a pixel.
  [[nodiscard]] int light(int x, int y) const;
  [[nodiscard]] double mean_light(SDL_Rect area) const;
  /// How many pixels are lighter than the sky or a panel ever is: figures, letters and the cursor.
  [[nodiscard]] int lit(SDL_Rect area) const;
  /// How many pixels differ between the two.
  [[nodiscard]] int changes(const Screenshot& other, SDL_Rect area) const;
  /// The middle of the small square that has the most lit pixels, which is where a figure is.
  [[nodiscard]] anima::Vec2 brightest_spot(SDL_Rect area) const;

  std::vector<Rgb> pixels = std::vector<Rgb>(width * height);
};

[[nodiscard]] SDL_Rect around(anima::Vec2 centre, int radius);

}  // namespace updraft
