#pragma once

// An outline crosses itself in the same way under every matrix, so it is untangled once, when it is
// made or loaded. `Placer` then hands the result to the back ends in place of its polygons.

#include <anima/shape/outline.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "shape/polygons.hpp"
#include "shape/untangle/untangler.hpp"

namespace anima::detail {

/// Polygons that do not cross, around what an outline's own polygons enclose under its rule.
struct Untangled {
  Polygons polygons;
  /// How far at most they were moved by rounding, in the outline's units.
  float error = 0;
  /// One for each contour if no sides meet, which is so of nine in ten icons that are not simple.
  /// They untangle the outline however finely its curves are cut. Otherwise there are none.
  std::vector<Fate> fates;
};

/// How long an outline is likely to live, and so how much work it is worth.
enum class Lifetime : std::uint8_t { frame, long_lived };

/// Past these limits an outline of that many points is left tangled. They keep the time and the
/// memory in proportion to the points.
[[nodiscard]] constexpr Crossings::Limits untangling_limits(std::size_t points, Lifetime lifetime) {
  // About 95 random points make the first number of crossings, and 450 the second.
  if (lifetime == Lifetime::frame) return {1024, 8192 + 64 * points};
  return {std::min(8192 + 32 * points, 32'768 + points), 100'000 + 512 * points};
}

/// Reverses or drops contours. There is a fate for each.
void apply_fates(std::span<const Fate> fates, Polygons& polygons);

/// Finds out whether an outline is simple, and if not gives it untangled polygons, within limits.
void untangle(Outline& outline, Lifetime lifetime);

}  // namespace anima::detail
