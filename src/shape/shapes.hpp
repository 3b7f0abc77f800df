#pragma once

// The ten shapes of the asset format. The caller checks ranges: sizes are finite and not negative,
// shares lie from 0 to 1. A size of zero gives an outline with no area.

#include <anima/shape/outline.hpp>

#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <string_view>

namespace anima::detail {

inline constexpr std::size_t max_outline_points = 100'000;
inline constexpr int max_shard_sides = 1'000;
inline constexpr std::size_t max_blob_lobes = 64;
inline constexpr std::size_t max_ribbon_points = 1'000;

struct Lobe {
  Vec2 centre;
  float radius = 0;
};

[[nodiscard]] Outline make_orb(float radius);
[[nodiscard]] Outline make_capsule(float length, float width);
[[nodiscard]] Outline make_petal(float length, float width, float point);
[[nodiscard]] Outline make_drop(float length, float width);
/// `sides` is 3 or more.
[[nodiscard]] Outline make_shard(float radius, int sides, float round, float notch);
[[nodiscard]] Outline make_ring(float radius, float thickness);
/// `sweep` runs from 0 to 360.
[[nodiscard]] Outline make_arc(float radius, float thickness, float sweep);
[[nodiscard]] Outline make_blob(std::span<const Lobe> lobes);
[[nodiscard]] Outline make_ribbon(std::span<const Vec2> spine, float start_width, float end_width);
/// `view` is x, y, width and height. An error names the character where the data went wrong.
[[nodiscard]] Result<Outline> make_path(std::string_view data,
                                        const std::optional<std::array<float, 4>>& view,
                                        FillRule rule);

/// From the origin to the furthest point of the true edge under `matrix`.
[[nodiscard]] float furthest(const Outline& outline, const Affine& matrix);

/// The box around the true edge under `matrix`.
[[nodiscard]] Bounds bounds_under(const Outline& outline, const Affine& matrix);

/// The matrix that takes the unit disc to where a highlight lies: inside the outline, toward its
/// upper left. It is collapsed when the outline has no inside.
[[nodiscard]] Affine highlight_matrix(const Outline& outline);

}  // namespace anima::detail
