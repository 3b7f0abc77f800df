#pragma once

// An outline crosses itself in the same way under every matrix, so it is untangled once, when it is
// made or loaded. `Placer` then hands the result to the back ends in place of its polygons.

#include <anima/shape/outline.hpp>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "shape/polygons.hpp"
#include "shape/untangle/untangler.hpp"

namespace anima::detail {

/// Polygons that do not cross, around what some others enclose under their rule.
struct UntangledPolygons {
  Polygons polygons;
  /// How far at most they were moved by rounding, in the outline's units.
  float error = 0;
};

/// An outline's own polygons untangled, and what serves when it is drawn too large for those.
struct Untangled {
  Untangled() = default;
  Untangled(const Untangled&) = delete;
  Untangled& operator=(const Untangled&) = delete;
  ~Untangled();

  /// The outline's curves cut to within `tolerance`, and untangled. Each level of detail is made
  /// when it is first asked for, by any thread. Null if that is too fine, or too tangled, to keep.
  [[nodiscard]] const UntangledPolygons* finer(const OutlineData& outline, float tolerance) const;

  UntangledPolygons coarse;
  /// One for each contour if no sides meet, which is so of nine in ten icons that are not simple.
  /// They untangle the outline however finely its curves are cut. Otherwise there are none.
  std::vector<Fate> fates;

 private:
  /// The first strays a quarter as far as the outline's own polygons, and each next half as far.
  mutable std::array<std::atomic<const UntangledPolygons*>, 4> levels_{};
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
