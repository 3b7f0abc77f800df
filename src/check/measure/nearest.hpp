#pragma once

// Finds, for each of many silhouettes, the one most like it, without comparing every pair.

#include <cstddef>
#include <span>
#include <vector>

#include "check/measure/budget.hpp"
#include "check/measure/region.hpp"

namespace anima::check {

struct Nearest {
  std::size_t index = 0;
  /// Zero if none overlaps as much as was asked.
  double overlap = 0;
  /// Every silhouette that was left untried, because the budget ran out, overlaps less than this.
  double untried_overlap = 0;
};

[[nodiscard]] std::vector<Nearest> nearest_regions(std::span<const Region* const> regions,
                                                   double least_overlap, Budget& budget);

}  // namespace anima::check
