#pragma once

// Paints a figure that is not plain: its strokes, forms, gradients, masks and groups, and whatever
// tracks do to its colours and depths. A part that does not show costs one test, and one that is at
// rest borrows the outlines that were made at load.

#include <anima/figure/detail/pose_memory.hpp>

#include <optional>
#include <span>

#include "figure/pose/local_pose.hpp"
#include "render/list/figure_painter.hpp"

namespace anima::detail {

class Overrides;

/// Paints the halo, the bodies, the attachments and the highlights, and returns the figure's glow
/// as it is just now. `overrides` is null for anything but an animator.
std::optional<Color> paint_looks(const FigurePainter& painter, const ChannelSource& source,
                                 const Overrides* overrides, std::span<const PartPose> parts);

}  // namespace anima::detail
