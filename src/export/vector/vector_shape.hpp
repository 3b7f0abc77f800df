#pragma once

// What SVG and Lottie share: an item's track as channels that both can animate. Neither can
// interpolate a matrix, so it is taken apart as translate · rotate · scale · rotate, which carries
// any shear.

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "export/vector/channel.hpp"

namespace anima::exports {

/// A cubic Bézier's start and its two controls; it ends where the next one starts.
struct Segment {
  Vec2 start;
  Vec2 leave;
  Vec2 arrive;
};

/// An item whose lengths are pixels at its largest, so that its scale is at most 1.
struct VectorShape {
  std::string name;

  /// The x and y of each point of the outline's curves.
  Channel points;
  /// One past each contour's last point.
  std::vector<std::uint32_t> contour_ends;
  FillRule rule = FillRule::nonzero;

  /// Red, green, blue and alpha, for each of the evenly spaced stops.
  Channel colors;
  Gradient gradient = Gradient::linear;
  /// Where a gradient's first colour lies, and its last.
  Channel gradient_from;
  Channel gradient_to;

  /// Outermost first. Angles are degrees, and never jump by a turn.
  Channel position;
  Channel rotation;
  Channel scale;
  Channel inner_rotation;
  Channel opacity;

  [[nodiscard]] std::size_t stop_count() const { return colors.values.size() / 4; }
  /// At a key of `points`.
  [[nodiscard]] std::vector<Segment> contour(std::size_t index, std::size_t key) const;
};

/// Of a channel that has red, green, blue and perhaps alpha from the row `first` on.
[[nodiscard]] Color color_at(const Channel& channel, std::size_t first, std::size_t key);

[[nodiscard]] VectorShape vector_shape(const ItemTrack& track, const SampleTimes& times,
                                       const Shot& shot);

}  // namespace anima::exports
