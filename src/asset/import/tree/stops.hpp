#pragma once

// Fits a gradient of any number of stops into the number that the format allows.

#include <vector>

#include "asset/import/tree/drawing.hpp"

namespace anima::detail::art {

/// Takes out the stops that matter least. False if the loss can be seen.
[[nodiscard]] bool thin_out(std::vector<ColorStop>& stops);

/// Gradients that have few enough stops each, and give this one when laid over one another in turn.
[[nodiscard]] std::vector<Paint> bands_of(const PlacedRamp& ramp);

}  // namespace anima::detail::art
