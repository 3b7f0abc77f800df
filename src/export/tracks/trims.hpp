#pragma once

// Anima trims a stroke over all its contours end to end, and leaves its dashes where they are. No
// format does both. Between the sampler (item_tracks.hpp) and a writer, this says the same with
// what the format has.

#include <cstddef>
#include <cstdint>
#include <vector>

#include "export/tracks/item_tracks.hpp"

namespace anima::exports {

enum class TrimSupport : std::uint8_t {
  /// SVG and a canvas. A trim becomes one long dash, or the line is cut short if it has dashes.
  none,
  /// Lottie, whose players agree only on a single contour, and start the dashes at the trim.
  one_contour,
};

/// `tracks` have so many samples.
void resolve_trims(std::vector<ItemTrack>& tracks, std::size_t samples, TrimSupport support);

}  // namespace anima::exports
