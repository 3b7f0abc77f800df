#pragma once

#include <vector>

#include "check/subject.hpp"

namespace anima::check {

/// A pixel is that of a picture this wide which the figure's reach just fills.
inline constexpr int picture_size = 256;

struct HiddenPart {
  int part = 0;
  /// The most of it that any frame shows.
  double pixels = 0;
};

/// The parts with a shape that show less than a pixel, at rest and all through the figure's clips.
[[nodiscard]] std::vector<HiddenPart> hidden_parts(Subject& subject);

}  // namespace anima::check
