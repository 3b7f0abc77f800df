#pragma once

// A property as SVG and Lottie animate it: the few keys that are left of its samples.

#include <cstddef>
#include <span>
#include <vector>

#include "export/vector/fine_sampling.hpp"

namespace anima::exports {

/// One number's value at each sample, or at each key.
using Row = std::vector<double>;

/// Some numbers that run straight from key to key.
struct Channel {
  struct Key {
    /// In the units of `SampleTimes::places`.
    double place = 0;
    /// The numbers keep this key's values until the next key, and jump there.
    bool held = false;
  };

  /// From the first sample to the last. A channel that never changes has one key.
  std::vector<Key> keys;
  std::vector<Row> values;
  /// The decimals worth writing of a value.
  int decimals = 0;

  [[nodiscard]] bool constant() const { return keys.size() == 1; }
  /// Whether a key lies beside a jump, where its time needs more digits.
  [[nodiscard]] bool needs_exact_times() const;
  /// `count` of its rows as a channel of their own.
  [[nodiscard]] Channel rows(std::size_t first, std::size_t count) const;
};

/// The decimals worth writing of a number that may be off by `tolerance`.
[[nodiscard]] int decimals_for(double tolerance);

/// Stays within `tolerance` of `rows`. They begin at the sample `first`, and hold beyond their
/// ends.
[[nodiscard]] Channel fit_channel(std::span<const Row> rows, double tolerance,
                                  const SampleTimes& times, std::size_t first = 0);

}  // namespace anima::exports
