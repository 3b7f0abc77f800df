#pragma once

// Cuts an outline's curves into straight sides: once when it is made, and again at each draw that
// is too large for those.

#include <anima/shape/outline.hpp>

#include <cstdint>
#include <vector>

#include "shape/cubic.hpp"

namespace anima::detail {

/// Replaces `points` and `ends` with polygons within `tolerance` (in the outline's own units) of
/// the true edge. A curve is cut into at most 1,024 pieces, whatever the tolerance.
void flatten(const OutlineData& outline, float tolerance, std::vector<Vec2>& points,
             std::vector<std::uint32_t>& ends);

/// How many pieces `flatten` cuts a curve into.
[[nodiscard]] int pieces_for(const Cubic& curve, float tolerance);

/// Appends the start of each of the curve's equal pieces.
void append_pieces(const Cubic& curve, int pieces, std::vector<Vec2>& points);

}  // namespace anima::detail
