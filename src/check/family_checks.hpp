#pragma once

// The checks of a family as a whole. They run once its members have been measured.

#include <span>

#include "check/figure_checks.hpp"

namespace anima::check {

/// Reach spread, closest pair, dead knobs, and families that are twins.
void check_families(std::span<const FigureFacts* const> figures, const detail::SourceMap& sources,
                    Budget& knobs_budget, Report& report);

}  // namespace anima::check
