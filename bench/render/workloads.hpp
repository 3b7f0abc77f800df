#pragma once

#include <anima/library/library.hpp>
#include <anima/render/draw_list.hpp>

#include <vector>

namespace anima::bench {

inline constexpr int screen_width = 1920;
inline constexpr int screen_height = 1080;

/// 8,000 wavy 64-point polygons in 1,000 clusters, each at its own angle.
struct Polygons {
  /// Their radii are 8 to 34 pixels times `size`, and one axis is divided by `squash`.
  Polygons(float size, float squash);

  std::vector<Outline> outlines;
  DrawList list;
};

/// 1,000 figures, each of the built-in ones in turn, somewhere in their idles at 24 pixels a unit.
class Scene {
 public:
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
