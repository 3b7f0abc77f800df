#pragma once

// A step of building a figure: once its parts are repeated, each is given its parent and its mask.

#include <span>

#include "asset/read/blueprint.hpp"

namespace anima::detail {

/// Gives each of `parts` its parent, and reports a copy that is not there, a name that is taken, a
/// cycle and too many levels. `counts` says how many parts each of the blueprint's has made.
/// It sets and checks the `mask` of their `looks` too. It returns each part's level; the root's
/// is 1.
[[nodiscard]] std::vector<int> set_parents(const Blueprint& blueprint, std::span<const int> counts,
                                           const Faults& faults, std::span<PartDef> parts,
                                           std::span<LookDef> looks);

}  // namespace anima::detail
