#pragma once

#include <anima/core/geometry.hpp>

#include <cstdint>
#include <span>

namespace anima::detail {

/// Whether no sides of these polygons cross or touch, and everything they enclose is wound once,
/// the same way. Both fill rules then agree, and signed area gives exact coverage. It answers false
/// for polygons that would take too long to tell.
[[nodiscard]] bool is_simple(std::span<const Vec2> points, std::span<const std::uint32_t> ends);

}  // namespace anima::detail
