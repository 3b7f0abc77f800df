#pragma once

// Counts the work and memory that a load asks for, so that a library which would stall is refused
// by a limit that the manual states.

#include <cstddef>
#include <optional>
#include <string>

namespace anima::detail {

// What each piece of work counts for in `Cost::steps`, where a step is one operator of an
// expression.
inline constexpr std::size_t steps_a_written_part = 100;
inline constexpr std::size_t steps_a_path_byte = 8;
inline constexpr std::size_t steps_a_spine_point = 500;
inline constexpr std::size_t steps_a_highlight = 1'000;
inline constexpr std::size_t steps_a_lobe = 5'000;
inline constexpr std::size_t steps_a_paint_use = 20;
/// Matching a pattern costs up to its length times the name's.
inline constexpr std::size_t pattern_bytes_a_step = 8;
/// For each of a lagging part's first 32 levels.
inline constexpr std::size_t steps_a_lag_level = 50;

/// What a file, a figure or a whole library takes of the limits on a library.
struct Cost {
  std::size_t bytes = 0;
  std::size_t values = 0;
  std::size_t figures = 0;
  std::size_t parts = 0;
  std::size_t points = 0;
  /// Of expressions, and their like in shapes and patterns.
  std::size_t steps = 0;
  /// Pairs of a part and a track that may move it.
  std::size_t bindings = 0;

  Cost& operator+=(const Cost& other);
  Cost& operator-=(const Cost& other);

  /// A message that names a limit which it is over, if there is one.
  [[nodiscard]] std::optional<std::string> excess() const;
};

}  // namespace anima::detail
