#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace anima::exports {

/// Of evenly spaced samples, the few that straight lines must pass through to stay within
/// `tolerance` of them all. Several rows of samples, all of one length, share the result. The first
/// and the last are always kept.
[[nodiscard]] std::vector<std::size_t> thin(std::span<const std::vector<double>> rows,
                                            double tolerance);

}  // namespace anima::exports
