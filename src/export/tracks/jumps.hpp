#pragma once

// Finds where a scene jumps, as held keys and `steps()` make it, so that a format that interpolates
// between samples can be told to hold instead. It looks only at what is drawn, whatever moved it.

#include <cstddef>
#include <span>
#include <vector>

#include "export/tracks/item_tracks.hpp"

namespace anima::exports {

/// Some item jumps between these shares, from 0 to 1, of the way from `sample` to the next.
struct Jump {
  std::size_t sample = 0;
  double before = 0;
  double after = 1;
};

/// The time at a share of the way from `sample` to the next.
[[nodiscard]] Time time_between(std::span<const Time> times, std::size_t sample, double share);

/// In order of time. `tracks` are those of the scene at `times`, in pixels. Each jump is narrowed
/// to 1/256 of its step, or less far in a scene with very many items and jumps.
[[nodiscard]] std::vector<Jump> find_jumps(const Scene& scene, const Placement& placement,
                                           std::span<const Time> times,
                                           std::span<const ItemTrack> tracks);

}  // namespace anima::exports
