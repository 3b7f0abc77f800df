#pragma once

// Chooses the times at which SVG and Lottie sample a scene: often enough that straight lines
// between samples pass for its curves, and on both sides of each jump. vector_shape.hpp comes next.

#include <anima/core/result.hpp>

#include <span>
#include <vector>

#include "export/sampling/shot.hpp"
#include "export/tracks/item_tracks.hpp"
#include "export/tracks/trims.hpp"

namespace anima::exports {

/// When the samples of a set of tracks were taken. The default is that of a still.
struct SampleTimes {
  /// Each sample's place. Those that are evenly spaced lie at whole numbers.
  std::vector<double> places{0};
  /// For each sample, whether the scene jumps between it and the next.
  std::vector<bool> jumps{false};
  /// From one of the times asked for to the next is so many places.
  int places_per_step = 1;
};

struct Sampling {
  std::vector<ItemTrack> tracks;
  SampleTimes times{};
};

/// Samples the shot at `times`, evenly between them, and around its jumps.
[[nodiscard]] Result<Sampling> sample_finely(const Shot& shot, std::span<const Time> times,
                                             TrimSupport trims);

}  // namespace anima::exports
