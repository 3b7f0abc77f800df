#pragma once

#include <span>

#include "check/figure_checks.hpp"

namespace anima::check {

/// Reach spread, closest pair, dead knobs, and families that are twins.
void check_families(std::span<const FigureFacts* const> figures, const detail::SourceMap& sources,
                    Report& report);

}  // namespace anima::check
