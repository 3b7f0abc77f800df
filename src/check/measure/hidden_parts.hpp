#pragma once

// Looks through a figure's frames for the parts that nobody would ever see.

#include <vector>

#include "check/measure/checked_figure.hpp"

namespace anima::check {

/// A pixel is that of a picture this wide which the figure's reach just fills.
inline constexpr int picture_size = 256;

struct HiddenPart {
  int part = 0;
  /// The most of it that any frame shows.
  double pixels = 0;
};

/// For each part, whether it has a fill or a stroke, and is neither `hidden` nor there as a mask.
[[nodiscard]] std::vector<bool> parts_meant_to_show(Figure figure);

/// Those of them that show less than a pixel, at rest and all through the figure's clips.
/// If the budget runs out it gives none, since any might show in a frame that was not reached.
[[nodiscard]] std::vector<HiddenPart> hidden_parts(CheckedFigure& checked, Budget& budget);

}  // namespace anima::check
