#pragma once

// Counts the work and memory that a load asks for, so that a library which would stall is refused
// by a limit that the manual states.

#include <cstddef>
#include <optional>
#include <string>

namespace anima::detail {

// What each piece of work counts for in `Cost::steps`, where a step is one operator of an
// expression. Each time is the CPU time that `anima list` took for one more such piece, on an
// x86-64 server at -O3, where an operator took 3.4 ns. A weight that is under its time stays so,
// since raising it would refuse libraries that load.

/// 420 ns.
inline constexpr std::size_t steps_a_written_part = 100;
/// This one bounds memory: at about 400 bytes a look, a library's stay within 200 MB.
inline constexpr std::size_t steps_a_look = 300;
/// 380 ns for dense curves, which the limit on points holds back first.
inline constexpr std::size_t steps_a_path_byte = 8;
/// 4.4 µs.
inline constexpr std::size_t steps_a_spine_point = 500;
/// 9 µs on an orb.
inline constexpr std::size_t steps_a_highlight = 1'000;
/// 27 µs in a blob of 16.
inline constexpr std::size_t steps_a_lobe = 5'000;
/// 20 µs to trace a glyph of a font, 0.1 µs to measure a pair of them, and 10 µs for a letter of a
/// text.
inline constexpr std::size_t steps_a_glyph = 5'000;
inline constexpr std::size_t steps_a_kerning_pair = 30;
inline constexpr std::size_t steps_a_text_byte = 1'000;
/// 175 ns, for each of a lagging part's first 32 levels.
inline constexpr std::size_t steps_a_lag_level = 50;
/// A star's sides are tested against each other for crossings: 3.7 ns a pair, at 1,000 sides.
inline constexpr std::size_t star_side_pairs_a_step = 4;
/// This one bounds memory: at 12 bytes a use, a library's stay within 120 MB.
inline constexpr std::size_t steps_a_paint_use = 20;
/// Matching a pattern compares at worst its length times the name's; this is a bound, not a timing.
inline constexpr std::size_t pattern_bytes_a_step = 8;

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
