#pragma once

// Plays a figure's clips into small pictures, for `FlashCounter` to count their flashes.

#include <vector>

#include "check/measure/checked_figure.hpp"

namespace anima::check {

/// For each of the figure's clips, the most flashes in any second, with the figure at rest as large
/// as fits WCAG's field of view. A flash is two opposing changes, so a count may end in a half.
/// If the budget runs out, the counts are of what was watched until then.
[[nodiscard]] std::vector<double> flashes_a_second(CheckedFigure& checked, Budget& budget);

}  // namespace anima::check
