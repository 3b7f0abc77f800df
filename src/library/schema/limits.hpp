#pragma once

// The limits that assets meet whether they come from TOML or from a pack. docs/format.md lists
// them.

#include <cstddef>

namespace anima::detail {

/// Of asset files and of packs, which share their numbers.
inline constexpr int latest_format = 1;

inline constexpr std::size_t max_figures = 100'000;
inline constexpr std::size_t max_parts = 4'096;
inline constexpr int max_hierarchy_levels = 256;
inline constexpr std::size_t max_clip_keys = 100'000;
inline constexpr std::size_t max_partials = 256;
inline constexpr int max_particles = 4'096;

}  // namespace anima::detail
