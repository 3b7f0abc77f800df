#pragma once

// Races Anima against the other rasterisers on one list, after checking that all draw it alike.

#include <algorithm>
#include <cstdint>
#include <vector>

#include "measure.hpp"
#include "rivals.hpp"
#include "workloads.hpp"

namespace anima::bench {

/// One surface that all contenders take turns on, so that none has luckier memory.
struct Screen {
  void clear() { std::fill(pixels.begin(), pixels.end(), 0xff14121f); }
  [[nodiscard]] Surface surface() {
    return {pixels.data(), screen_width, screen_height, 0, PixelOrder::bgra};
  }

  std::vector<std::uint32_t> pixels = std::vector<std::uint32_t>(screen_width * screen_height);
};

struct Rules {
  int repeats = 1;
  /// The list has gradients, so AGG sits out.
  bool gradients = false;
  /// The list is of strokes, which the rivals make from its paths. AGG sits out.
  bool strokes = false;
  /// With curves, Blend2D also races on the polygons, in case those suit it better.
  Edge edge = Edge::polygons;
  /// How far a rival's picture may be from ours, since rasterisers round and sample differently:
  /// in levels of 255 on average, and as the share of pixels that are over 24 levels off.
  double most_mean = 2.5;
  double most_far_off = 1e-4;
};

/// The rivals are handed the `list` that `ours` draws. Prints the table, and returns the fastest
/// rival's time over ours.
double race_rivals(Screen& screen, const Contender& ours, const DrawList& list, const Rules& rules);

}  // namespace anima::bench
