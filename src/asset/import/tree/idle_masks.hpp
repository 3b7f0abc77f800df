#pragma once

// Pages, frames and precomps all cut their content to a rectangle, and mostly nothing reaches its
// edge. A mask costs time in every frame, so this takes out those that never cut anything off.

#include "asset/import/tree/drawing.hpp"

namespace anima::detail::art {

/// A rectangle is idle if, in every frame, it holds all that it masks, or all of the page.
void drop_idle_masks(Drawing& drawing);

}  // namespace anima::detail::art
