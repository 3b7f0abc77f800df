#pragma once

// The stages of a pose, run in order: a `ChannelSource` samples, blends and overrides, and then the
// result is composed and constrained. Players, animators, crowds and the tools all come here.

#include <anima/figure/detail/pose_memory.hpp>

#include <span>

#include "figure/model/figure_data.hpp"
#include "figure/pose/local_pose.hpp"

namespace anima::detail {

/// Grows `scratch` so that posing `figure` in it takes no more memory.
void reserve(PoseScratch& scratch, const FigureData& figure);

/// Every part as the clips have it, before constraints and about its pivot (see look/warp.hpp).
/// The result lies in `into`, which then has room for the figure's parts, or else in `scratch`.
std::span<PartPose> pose_unconstrained(const ChannelSource& source, PoseScratch& scratch,
                                       PartPose* into = nullptr);

/// The finished pose, with the figure's constraints as they were authored.
std::span<PartPose> pose_figure(const ChannelSource& source, PoseScratch& scratch,
                                PartPose* into = nullptr);

// The rest take no memory but the stack's.

/// One part, before constraints and after.
[[nodiscard]] PartPose pose_part_unconstrained(const ChannelSource& source, int part);
[[nodiscard]] PartPose pose_part(const ChannelSource& source, int part);

// These three are for a plain figure; look/look_hit.hpp has their like for the others.

/// The frontmost part that shows at `point`, or -1.
[[nodiscard]] int find_part_at(const ChannelSource& source, Vec2 point);

/// Whether a part that is posed so shows at `point`, and lies in front of `found`, which may be -1.
[[nodiscard]] bool shows_in_front(const FigureData& figure, int part, const PartPose& pose,
                                  Vec2 point, int found);

[[nodiscard]] bool outline_contains(const FigureData& figure, int part, const PartPose& pose,
                                    Vec2 point);

}  // namespace anima::detail
