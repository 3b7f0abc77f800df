#pragma once

// The pose of one figure: the plain twin of batch_hwy.cpp.

#include <anima/figure/detail/performance.hpp>
#include <anima/figure/poses.hpp>

#include <array>
#include <span>

#include "figure/model/figure_data.hpp"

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

/// Calls `visit(track, late)` for each of a layer's tracks that moves `part`, where `late` is
/// `delay` and the track's stagger.
template <class Visit>
void for_each_track(const Skeleton& skeleton, const Layer& layer, std::size_t part, Time delay,
                    const Visit& visit) {
  const bool bound = layer.binding != nullptr;
  const std::span<const Match> matches = bound ? layer.binding->of(part) : std::span<const Match>{};
  const std::size_t count = bound ? matches.size() : layer.clip->groups.size();
  for (std::size_t i = 0; i < count; ++i) {
    const TrackGroup& group = bound ? *matches[i].group : layer.clip->groups[i];
    if (!bound && !moves(group, skeleton, part)) continue;
    const std::uint32_t rank = bound ? matches[i].rank : rank_of(group, skeleton, part);
    for (const Track& track : group.tracks) {
      visit(track, rank == 0 ? delay : delay + track.stagger * rank);
    }
  }
}

[[nodiscard]] inline PartPose pose_of(const Joint& joint) {
  const Affine& m = joint.trail;
  return {{m.a, m.b, m.c, m.d, m.e + joint.shift.x, m.f + joint.shift.y}, joint.opacity};
}

/// Fills the skeleton's `joint_count()` joints, of which the first are the parts'.
void pose_all(const Stance& stance, std::span<Joint> joints);

/// One part alone, with no memory to work in.
[[nodiscard]] Joint pose_part(const Stance& stance, int part);

}  // namespace anima::detail
