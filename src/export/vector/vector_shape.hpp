#pragma once

// What SVG and Lottie share: an item's track as channels that both can animate. Neither can
// interpolate a matrix, so it is taken apart as translate · rotate · scale · rotate, which carries
// any shear.

#include <cstddef>
#include <cstdint>
#include <optional>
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

struct VectorStroke {
  /// For its cap, its join and its miter limit.
  StrokeSample style;
  Channel width;
  /// A row for each dash and gap. Without any, it and its offset have no keys.
  Channel dash;
  Channel dash_offset;
  /// These have no keys unless it is trimmed. They are shares of its length.
  Channel trim_start;
  Channel trim_end;
  Channel trim_offset;
};

/// An item whose lengths are pixels at its largest, so that its scale is at most 1.
struct VectorShape {
  std::string name;
  BlendMode blend = BlendMode::normal;
  /// Without one it is filled.
  std::optional<VectorStroke> stroke;

  /// The x and y of each point of the outline's curves.
  Channel points;
  /// One past each contour's last point. As in `Path`, an open one has a point more for its end.
  std::vector<std::uint32_t> contour_ends;
  FillRule rule = FillRule::nonzero;

  /// Red, green, blue and alpha for each stop, and then each one's offset if the gradient is
  /// placed.
  Channel colors;
  std::size_t stop_count = 1;
  Gradient gradient = Gradient::linear;
  /// If not, the stops are evenly spaced, and a gradient runs upward or from the origin.
  bool placed = false;
  /// Where a gradient's first colour lies, and its last: for a radial one, straight to the right.
  Channel gradient_from;
  Channel gradient_to;
  /// Of a placed radial gradient. Its focus is given twice: as x and y, and as its distance from
  /// the centre in radii and its direction in degrees.
  Channel gradient_radius;
  Channel focus;
  Channel focus_distance;
  Channel focus_angle;

  /// Outermost first. Angles are degrees, and never jump by a turn.
  Channel position;
  Channel rotation;
  Channel scale;
  Channel inner_rotation;
  Channel opacity;

  /// At a key of `colors`.
  [[nodiscard]] double stop_offset(std::size_t stop, std::size_t key) const;
  [[nodiscard]] bool is_closed(std::size_t contour) const;
  /// At a key of `points`. The last segment of an open contour is only its end.
  [[nodiscard]] std::vector<Segment> contour(std::size_t index, std::size_t key) const;
};

/// Of a channel that has red, green, blue and perhaps alpha from the row `first` on.
[[nodiscard]] Color color_at(const Channel& channel, std::size_t first, std::size_t key);

/// These two are for a group as well.
[[nodiscard]] std::string name_of(const ItemTrack& track, Figure figure);
[[nodiscard]] Channel opacity_of(const ItemTrack& track, const SampleTimes& times);

[[nodiscard]] VectorShape vector_shape(const ItemTrack& track, const SampleTimes& times,
                                       const Shot& shot);

}  // namespace anima::exports
