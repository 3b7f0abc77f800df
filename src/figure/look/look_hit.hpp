#pragma once

// Hit tests of a figure that is not plain: with its strokes, forms, masks, groups and depths as
// they are just now. They take no memory, unless a morphing path has over 340 curves.

#include <anima/figure/part_pose.hpp>

#include <span>

#include "figure/pose/local_pose.hpp"

namespace anima::detail {

class Overrides;

/// A figure in some pose.
struct HitSubject {
  const ChannelSource& source;
  /// An animator's, with its finished pose. Without them, each part is posed when it is needed.
  const Overrides* overrides = nullptr;
  std::span<const PartPose> parts{};
};

/// The frontmost part that shows at `point`, or -1.
[[nodiscard]] int find_look_at(const HitSubject& subject, Vec2 point);

/// Whether the part's own fill or stroke covers `point`, whether or not it shows there.
[[nodiscard]] bool look_contains(const HitSubject& subject, int part, Vec2 point);

}  // namespace anima::detail
