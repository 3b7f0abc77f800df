#pragma once

// The last step of building a figure: its constraints are given their parts.

#include "asset/read/blueprint.hpp"

namespace anima::detail {

/// Reports a part that is not there, a chain that is too long and a constraint that turns its own
/// target. The figure's parts have their parents.
void add_constraints(const Blueprint& blueprint, const Faults& faults, FigureDef& figure);

/// What to write in place of `name`, which is none of the figure's parts; it may be empty.
[[nodiscard]] std::string suggest_part(std::string_view name, const FigureDef& figure);

}  // namespace anima::detail
