#pragma once

// The limits that assets meet whether they come from TOML or from a pack. docs/format.md lists
// them.

#include <cstddef>

namespace anima::detail {

/// Of asset files and of packs, which share their numbers.
inline constexpr int latest_format = 2;

inline constexpr std::size_t max_figures = 100'000;
inline constexpr std::size_t max_parts = 4'096;
inline constexpr int max_hierarchy_levels = 256;
inline constexpr std::size_t max_clip_keys = 100'000;
inline constexpr std::size_t max_partials = 256;
inline constexpr int max_particles = 4'096;
inline constexpr std::size_t max_figure_clips = 1'024;
inline constexpr std::size_t max_forms = 4'096;
inline constexpr std::size_t max_dash_lengths = 64;

inline constexpr std::size_t max_machine_inputs = 256;
inline constexpr std::size_t max_machine_layers = 32;
inline constexpr std::size_t max_mask_names = 256;
inline constexpr std::size_t max_layer_states = 256;
inline constexpr std::size_t max_layer_transitions = 1'024;
inline constexpr std::size_t max_blend_points = 64;
/// Of one of a machine's expressions, which may run in every frame.
inline constexpr std::size_t max_program_steps = 1'024;

}  // namespace anima::detail
