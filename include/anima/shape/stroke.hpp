#pragma once

// How a line is drawn along a `Path`. The words and the results are SVG's.

#include <cstdint>
#include <span>

namespace anima {

enum class LineCap : std::uint8_t { butt, round, square };
enum class LineJoin : std::uint8_t { miter, round, bevel };

/// Lengths are in the path's own units, so a stroke is squashed with its shape.
struct Stroke {
  float width = 1;
  LineCap cap = LineCap::butt;
  LineJoin join = LineJoin::miter;
  /// A miter that is longer than this many widths becomes a bevel.
  float miter_limit = 4;
  /// Lengths that are drawn and skipped in turn, afresh along each contour; an odd number of them
  /// is gone through twice. Borrowed until the call that takes the stroke returns. The line is
  /// solid if one is negative, if all are zero, or if there would be more than 10,000 dashes.
  std::span<const float> dash{};
  /// How far into the dashes each contour starts.
  float dash_offset = 0;
  /// The share of the path's length, over all contours end to end, that is stroked. Nothing is,
  /// unless the start is less than the end. Dashes stay where they are as these move.
  float trim_start = 0;
  float trim_end = 1;
  /// Moves both along the path, in laps. What passes the end comes back at the start.
  float trim_offset = 0;
};

}  // namespace anima
