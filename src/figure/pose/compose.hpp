#pragma once

// The stage of a pose in which channels become matrices: each node's channels meet its rest pose,
// and its parent's matrix. The SIMD twins are kernels/compose_hwy.cpp and kernels/batch_hwy.cpp.

#include <anima/figure/part_pose.hpp>

#include "figure/model/figure_data.hpp"
#include "figure/pose/local_pose.hpp"

namespace anima::detail {

/// The matrix and opacity of node `n` in its parent's space.
[[nodiscard]] PartPose local_matrix(const FigureData& figure, const LocalPose& pose, std::size_t n);

/// `child`, which is in its parent's space, in the space that `parent` is in.
[[nodiscard]] inline PartPose under(const PartPose& parent, const PartPose& child) {
  return {parent.matrix * child.matrix, parent.opacity * child.opacity};
}

[[nodiscard]] inline Vec2 joint_of(const Affine& matrix) { return {matrix.e, matrix.f}; }

/// Writes the format's `trail` and `opacity` of every node of the skeleton to its joint.
void compose(const FigureData& figure, const LocalPose& pose, PartPose* joints);

/// How far a pinned part must move, beyond its parent's shift, to stay on its parent. `place` is
/// its own x and y, and the two matrices are trails.
[[nodiscard]] inline Vec2 pin_pull(const Affine& parent, Vec2 place, const Affine& own) {
  return parent * place - joint_of(own);
}

[[nodiscard]] inline PartPose shifted(PartPose pose, Vec2 shift) {
  pose.matrix.e += shift.x;
  pose.matrix.f += shift.y;
  return pose;
}

/// Turns the parts' trails into their matrices, by moving each pinned part with its descendants
/// back onto its parent. `places` holds the x and y of each pinned part, and is overwritten.
void apply_pins(const Skeleton& skeleton, Vec2* places, PartPose* parts);

}  // namespace anima::detail
