#pragma once

// Levels of detail. An outline is tessellated for a matrix with rounded numbers and no turn, and
// those triangles then serve every matrix that rounds to it.

#include <anima/core/geometry.hpp>

#include <bit>
#include <cmath>
#include <cstdint>

#include "core/spans.hpp"
#include "render/mesh/vertex_kernel.hpp"

namespace anima::detail {

/// The matrix {a, 0, c, d}, which keeps level lines level and so a linear gradient's stops too.
struct DetailLevel {
  /// a · d, which is pixels to a square unit.
  float area = 1;
  /// (a / d)².
  float aspect = 1;
  /// c / d.
  float shear = 0;

  /// Sizes lie within -13% and +22% of their coarse level, and within 6% of their fine one.
  enum class Steps : std::uint8_t { coarse, fine };

  /// False for a matrix that has all but collapsed, or whose numbers are extreme.
  [[nodiscard]] static bool suits(const Affine& m) {
    const float area = std::abs(m.a * m.d - m.b * m.c);
    const float across = m.a * m.a + m.b * m.b;
    return area > 1e-20F && area < 1e20F && across > 1e-4F * area && across < 1e4F * area &&
           std::abs(m.a * m.c + m.b * m.d) < 8 * area;
  }

  /// Of a matrix that `suits`.
  [[nodiscard]] static DetailLevel of(const Affine& m, Steps steps) {
    const float area = std::abs(m.a * m.d - m.b * m.c);
    const float ratio = (m.a * m.a + m.b * m.b) / area;
    const float shear = (m.a * m.c + m.b * m.d) / area;
    // A float's exponent is its logarithm, so rounding off its low bits gives even ratios.
    const int dropped = steps == Steps::fine ? 21 : 23;
    const auto rounded = [&](float value) {
      const std::uint32_t bits = bit_cast<std::uint32_t>(value) + (1U << (dropped - 1));
      return bit_cast<float>(bits >> dropped << dropped);
    };
    const float shear_steps = steps == Steps::fine ? 8 : 4;
    const int whole = static_cast<int>(shear * shear_steps + 100.5F) - 100;
    return {rounded(area), rounded(ratio * ratio), static_cast<float>(whole) / shear_steps};
  }

  [[nodiscard]] Affine matrix() const {
    const float a = std::sqrt(area * std::sqrt(aspect));
    return {a, 0, shear * area / a, area / a};
  }
};

/// `residual` leads from a level's pixels to the list's. An adjustable fringe is only turned by it,
/// and not stretched, so it keeps its width.
[[nodiscard]] inline VertexTransform vertex_transform(const Affine& residual, bool adjustable) {
  if (!adjustable) return {residual};
  const auto& [a, b, c, d, e, f] = residual;
  const float hand = a * d < b * c ? -1 : 1;
  Vec2 axis{a + hand * d, b - hand * c};
  axis *= 1 / std::sqrt(dot(axis, axis));
  return {residual, {axis.x - a, axis.y - b, -hand * axis.y - c, hand * axis.x - d}};
}

}  // namespace anima::detail
