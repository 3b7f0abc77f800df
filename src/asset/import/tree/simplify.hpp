#pragma once

// The readers add a joint wherever one might be needed. This takes out those that were not, and
// keeps every part that the artist named and that holds something.

#include "asset/import/tree/drawing.hpp"

namespace anima::detail::art {

/// The picture stays as it is. Throws a `Refusal` if what is left is more than a figure may hold.
void simplify(Drawing& drawing);

/// Throws a `Refusal` for a drawing that is far too large, whatever its masks turn out to cut.
void check_could_fit(Drawing drawing);

}  // namespace anima::detail::art
