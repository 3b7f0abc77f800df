#pragma once

// What `scale_x`, `scale_y`, `skew` and `pivot` add to composing a pose.
//
// A figure is composed, pinned and constrained with each part's origin on its pivot, so that its
// joint is still its matrix's `e` and `f`; `leave_pivots` is the last step. A pivot, and a
// `scale_x` or `scale_y` that stays still, are thus part of the rest pose and cost nothing.

#include <anima/figure/part_pose.hpp>

#include <span>

#include "figure/look/look_data.hpp"
#include "figure/pose/local_pose.hpp"

namespace anima::detail {

/// Whether a part may be skewed, or scaled along one axis by a track. The SIMD kernels cannot
/// compose such a pose.
[[nodiscard]] inline bool is_warped(const FigureData& figure, LookChannels moving) {
  return built_with_looks &&
         ((moving & warp_channels) != 0 || (figure.has_looks() && figure.looks->skews));
}

[[nodiscard]] inline bool is_warped(const ChannelSource& source) {
  return is_warped(source.figure(), source.look_channels());
}

/// The tangent of a skew, which is kept finite at a right angle.
[[nodiscard]] float slant_of(float degrees);

/// `local_matrix` and `compose`, for a pose that is warped.
[[nodiscard]] PartPose warped_local_matrix(const ChannelSource& source, const LocalPose& pose);
void compose_warped(const ChannelSource& source, const LocalPose& pose, PartPose* joints);

[[nodiscard]] inline bool has_pivots(const FigureData& figure) {
  return figure.has_looks() && !figure.looks->pivots.empty();
}

/// From a part's matrix about its pivot, to the one that takes its own units.
[[nodiscard]] inline Affine off_pivot(const FigureData& figure, int part, Affine matrix) {
  if (!has_pivots(figure)) return matrix;
  const Vec2 origin = matrix * -figure.looks->pivots[part];
  matrix.e = origin.x;
  matrix.f = origin.y;
  return matrix;
}

inline void leave_pivots(const FigureData& figure, std::span<PartPose> parts) {
  if (!has_pivots(figure)) return;
  for (int part = 0; PartPose & pose : parts) pose.matrix = off_pivot(figure, part++, pose.matrix);
}

}  // namespace anima::detail
