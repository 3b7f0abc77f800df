#pragma once

// Most of what a mask holds lies wholly inside it or wholly outside. This finds that out from the
// mask's sides, so that the rasteriser and the mesh can do without the mask.

#include <anima/render/draw_style.hpp>

#include <cstdint>

namespace anima::detail {

enum class MaskCover : std::uint8_t { hidden, partly, shown };

/// In pixels: a sliver this thin is under half a level of 255.
inline constexpr float unseen_sliver = 1.F / 512;

/// How a `push_mask` step shows a box of pixels. It may say `partly` when it is not sure.
[[nodiscard]] MaskCover cover_of(const DrawStep& push, const Bounds& box);

}  // namespace anima::detail
