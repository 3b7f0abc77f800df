#pragma once

// What the loader refuses. docs/format.md lists these.

#include <cstddef>

namespace anima::detail {

inline constexpr int latest_format = 1;

inline constexpr std::size_t max_file_bytes = std::size_t{16} << 20U;
inline constexpr std::size_t max_file_values = 3'000'000;
inline constexpr std::size_t max_parts = 4'096;
inline constexpr int max_hierarchy_levels = 256;
inline constexpr std::size_t max_clip_keys = 100'000;
inline constexpr int max_expression_nesting = 64;
inline constexpr std::size_t max_partials = 256;
inline constexpr int max_particles = 4'096;
inline constexpr std::size_t max_name_bytes = 256;
inline constexpr std::size_t max_prose_bytes = 1'024;
inline constexpr std::size_t max_figure_clips = 1'024;

// The rest are sums over a whole library, so that no product of the limits above runs away.
inline constexpr std::size_t max_figures = 100'000;
inline constexpr std::size_t max_library_bytes = std::size_t{128} << 20U;
inline constexpr std::size_t max_pack_bytes = std::size_t{512} << 20U;
inline constexpr std::size_t max_library_values = 5'000'000;
inline constexpr std::size_t max_library_parts = 500'000;
inline constexpr std::size_t max_library_points = 20'000'000;
inline constexpr std::size_t max_library_steps = 200'000'000;
inline constexpr std::size_t max_library_bindings = 20'000'000;

}  // namespace anima::detail
