#pragma once

// Reading, cutting and thinning the keys of one track of a `Drawing`.

#include <span>
#include <vector>

#include "asset/import/tree/drawing.hpp"

namespace anima::detail::art {

/// Of keys, of which there is at least one.
[[nodiscard]] std::vector<double> value_at(const std::vector<Key>& keys, double time);

/// The keys that play the same from `from` to `to`, and lie between those times.
[[nodiscard]] std::vector<Key> keys_between(const std::vector<Key>& keys, double from, double to);

/// Of linear and held keys, those that are needed to stay within `tolerance` of them all.
[[nodiscard]] std::vector<Key> fewest_keys(std::span<const Key> keys, double tolerance);

/// From a key's four numbers.
[[nodiscard]] Color color_of(std::span<const double> value);

}  // namespace anima::detail::art
