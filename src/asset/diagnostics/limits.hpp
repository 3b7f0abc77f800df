#pragma once

// What the loader refuses, besides the limits that a pack has too. docs/format.md lists them all.

#include <cstddef>

#include "library/schema/limits.hpp"

namespace anima::detail {

inline constexpr std::size_t max_file_bytes = std::size_t{16} << 20U;
/// Of all the fonts and artwork that one file names.
inline constexpr std::size_t max_side_bytes = std::size_t{256} << 20U;
inline constexpr std::size_t max_file_values = 3'000'000;
inline constexpr int max_expression_nesting = 64;
inline constexpr std::size_t max_name_bytes = 256;
inline constexpr std::size_t max_prose_bytes = 1'024;
/// Of all a figure's parts, or all a burst's particles: each copy counts, since each is drawn.
inline constexpr std::size_t max_drawn_points = 4'000'000;

// The rest are sums over a whole library, so that no product of the limits above runs away.
inline constexpr std::size_t max_library_bytes = std::size_t{128} << 20U;
inline constexpr std::size_t max_pack_bytes = std::size_t{512} << 20U;
inline constexpr std::size_t max_library_values = 5'000'000;
inline constexpr std::size_t max_library_parts = 500'000;
inline constexpr std::size_t max_library_points = 20'000'000;
inline constexpr std::size_t max_library_steps = 200'000'000;
inline constexpr std::size_t max_library_bindings = 20'000'000;

}  // namespace anima::detail
