#pragma once

#include <anima/shape/outline.hpp>

#include <cstdint>
#include <vector>

namespace anima::detail {

/// Replaces `points` and `ends` with polygons within `tolerance` (in the outline's own units) of
/// the true edge. A curve is cut into at most 1,024 pieces, whatever the tolerance.
void flatten(const OutlineData& outline, float tolerance, std::vector<Vec2>& points,
             std::vector<std::uint32_t>& ends);

}  // namespace anima::detail
