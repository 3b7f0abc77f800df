#pragma once

#include <anima/core/result.hpp>
#include <anima/render/draw_list.hpp>

#include <span>
#include <vector>

#include "export/sampling/scene.hpp"

namespace anima::exports {

/// One item of a draw list, followed through time.
struct ItemTrack {
  /// As it first appears: its outline, fill, role and index. The library owns the outline.
  DrawItem item;
  /// One of each for every time sampled. While the item is not drawn its opacity is 0, and its
  /// matrix is that of the nearest sample in which it is.
  std::vector<Affine> matrices;
  std::vector<float> opacities;
};

/// Every item that the scene draws at any of `times`, back to front.
[[nodiscard]] Result<std::vector<ItemTrack>> item_tracks(const Scene& scene,
                                                         std::span<const Time> times,
                                                         const Placement& placement = {});

}  // namespace anima::exports
