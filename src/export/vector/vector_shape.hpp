#pragma once

// What SVG and Lottie share. Neither can interpolate a matrix, so an item's motion is taken apart
// into channels that they can: translate · rotate · scale · rotate, which carries any shear.

#include <anima/core/result.hpp>

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "export/sampling/item_tracks.hpp"
#include "export/sampling/shot.hpp"

namespace anima::exports {

/// One or two numbers that run straight from key to key.
struct Channel {
  /// Each key's sample. A channel that never changes has one key.
  std::vector<std::size_t> samples;
  /// For each of the numbers, its value at each key.
  std::vector<std::vector<double>> values;
  /// The decimals worth writing.
  int places = 0;

  [[nodiscard]] bool constant() const { return samples.size() == 1; }
};

/// A cubic Bézier's start and its two controls; it ends where the next one starts.
struct Segment {
  Vec2 start;
  Vec2 leave;
  Vec2 arrive;
};

/// An item whose lengths are pixels at its largest, so that its scale is at most 1.
struct VectorShape {
  std::string name;
  std::vector<std::vector<Segment>> contours;
  FillRule rule = FillRule::nonzero;
  Fill fill;
  /// Where a gradient's first colour lies, and its last.
  Vec2 gradient_from;
  Vec2 gradient_to;
  /// The decimals worth writing of a length.
  int places = 0;

  /// Outermost first. Angles are degrees, and never jump by a turn.
  Channel position;
  Channel rotation;
  Channel scale;
  Channel inner_rotation;
  Channel opacity;
};

[[nodiscard]] VectorShape vector_shape(const ItemTrack& track, const Shot& shot);

/// A scene, sampled finely enough that straight lines between samples pass for its curves.
struct Sampling {
  std::vector<ItemTrack> tracks;
  /// To each step between the times asked for.
  int samples_per_step = 1;
};

/// Samples the shot at those times, and evenly between them.
[[nodiscard]] Result<Sampling> sample_finely(const Shot& shot, std::span<const Time> times);

}  // namespace anima::exports
