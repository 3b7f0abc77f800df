#pragma once

// The pose of one figure: the only place where its rules are written for a single instance.

#include <anima/figure/detail/performance.hpp>

#include <array>
#include <span>

#include "figure/figure_data.hpp"

namespace anima::detail {

/// A clip at a time, and its part in a blend.
struct Layer {
  const ClipData* clip = nullptr;
  const Binding* binding = nullptr;
  Time time{};
  /// When it entered the blend: whole turns that it had made by then are not unwound.
  Time mark{};
  float weight = 1;
};

/// All that a pose depends on. What weight the layers leave over goes to the rest pose.
struct Stance {
  /// Leaves out what would move nothing.
  void add(const Take& take, float weight);

  const FigureData* figure = nullptr;
  bool reduced = false;
  bool blending = false;
  int count = 0;
  std::array<Layer, 4> layers{};
};

/// The cosine and sine of an angle, exact at right angles.
[[nodiscard]] Vec2 heading_of(float degrees);

[[nodiscard]] inline Affine world_of(const Joint& joint) {
  const Affine& m = joint.trail;
  return {m.a, m.b, m.c, m.d, m.e + joint.shift.x, m.f + joint.shift.y};
}

/// Fills the skeleton's `joint_count()` joints, of which the first are the parts'.
void pose_all(const Stance& stance, std::span<Joint> joints);

/// One part alone, with no memory to work in.
[[nodiscard]] Joint pose_part(const Stance& stance, int part);

}  // namespace anima::detail
