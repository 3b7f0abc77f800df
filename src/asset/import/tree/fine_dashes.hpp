#pragma once

// The format allows a stroke only so many dashes, and a drawing may ask for any number.

#include "asset/import/tree/drawing.hpp"

namespace anima::detail::art {

/// Makes solid, and lists as left out, the strokes that would have too many.
void drop_fine_dashes(Drawing& drawing);

}  // namespace anima::detail::art
