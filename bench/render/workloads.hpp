#pragma once

// What the drawing benchmarks draw. All of it is seeded, so every run has the same work.

#include <anima/library/library.hpp>
#include <anima/render/draw_list.hpp>

#include <random>
#include <vector>

namespace anima::bench {

inline constexpr int screen_width = 1920;
inline constexpr int screen_height = 1080;

class Dice {
 public:
  float between(float low, float high) {
    return low + (high - low) * static_cast<float>(engine_() >> 8) / (1 << 24);
  }
  Vec2 on_screen() { return {between(0, screen_width), between(0, screen_height)}; }
  Color color(float alpha) { return {between(0, 1), between(0, 1), between(0, 1), alpha}; }
  /// Anywhere and at any angle, with its 24 units drawn `pixels` wide.
  Affine icon_place(float pixels) {
    const Affine place = Affine::translate(on_screen());
    return place * Affine::rotate(between(0, 360)) * Affine::scale(pixels / 24) *
           Affine::translate({-12, -12});
  }

 private:
  std::mt19937 engine_{1};
};

/// 8,000 wavy 64-point polygons in 1,000 clusters, each at its own angle.
struct Polygons {
  /// Their radii are 8 to 34 pixels times `size`, and one axis is divided by `squash`.
  Polygons(float size, float squash);

  std::vector<Outline> outlines;
  DrawList list;
};

/// 500 icons, spread evenly through `@mdi/js`, in opaque colours.
class Icons {
 public:
  Icons();

  /// Each icon at its own place and angle, with its 24 units drawn `pixels` wide.
  [[nodiscard]] DrawList at_size(float pixels) const;

 private:
  std::vector<Outline> outlines_;
};

/// Polygons whose corners lie at random in a square, under each fill rule in turn.
class Scribbles {
 public:
  Scribbles(int count, int corners, float pixels);

  /// Makes every outline anew from its corners, and lists them.
  const DrawList& next_frame();

 private:
  std::vector<std::vector<Vec2>> corners_;
  std::vector<Color> colors_;
  std::vector<Outline> outlines_;
  DrawList list_;
};

/// The 100 frames of cross/handheld.cpp: six figures that rise, and are released one by one.
struct Handheld {
  static constexpr int width = 400;
  static constexpr int height = 240;

  Handheld();

  Library library;
  std::vector<DrawList> lists;
};

/// 1,000 figures, each of the built-in ones in turn, somewhere in their idles at 24 pixels a unit.
class Scene {
 public:
  static constexpr std::size_t figure_count = 1000;

  Scene();

  /// Goes back to the start.
  void rewind() { players_ = first_players_; }
  /// Moves every figure on by a frame, then poses and lists them.
  const DrawList& next_frame();

 private:
  Library library_;
  std::vector<Player> first_players_;
  std::vector<Player> players_;
  std::vector<Placement> placements_;
  DrawList list_;
};

}  // namespace anima::bench
