#pragma once

// Reduces samples to keys, for the vector formats and the plots of eases.

#include <cstddef>
#include <span>
#include <vector>

namespace anima::exports {

/// Of some samples, the few that straight lines must pass through to stay within
/// `tolerance` of them all. Several rows of samples, all of one length, share the result. The first
/// and the last are always kept. `places` says where each sample lies; with none they are evenly
/// spaced.
[[nodiscard]] std::vector<std::size_t> thin(std::span<const std::vector<double>> rows,
                                            double tolerance, std::span<const double> places = {});

}  // namespace anima::exports
