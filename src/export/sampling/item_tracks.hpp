#pragma once

// The one sampler: it draws a scene at many times and follows every property of every item. Lottie,
// SVG and the gallery are all written from its tracks.

#include <anima/core/result.hpp>
#include <anima/render/draw_list.hpp>

#include <memory>
#include <span>
#include <vector>

#include "export/sampling/scene.hpp"
#include "export/sampling/series.hpp"

namespace anima::exports {

/// One item of a draw list, followed through time. Any two of its samples can be mixed: its
/// outlines have the same contours, curves and rule, and its fills the same kind and stops. An item
/// that changes any of those, or a body that changes its depth, goes on in another track.
struct ItemTrack {
  DrawItem::Role role = DrawItem::Role::body;
  std::int32_t index = 0;
  /// While the item is not drawn its opacity is 0, and the other properties are those of the
  /// nearest sample in which it is.
  Series<float> opacity{};
  Series<Affine> matrix{};
  Series<Fill> fill{};
  /// Copies, so they outlive the lists that were drawn.
  Series<std::shared_ptr<const Outline>> outline{};

  /// From the origin to the furthest point of any of its outlines.
  [[nodiscard]] float radius() const;
};

/// Every item that the scene draws at any of `times`, which rise, back to front.
[[nodiscard]] Result<std::vector<ItemTrack>> item_tracks(const Scene& scene,
                                                         std::span<const Time> times,
                                                         const Placement& placement = {});

}  // namespace anima::exports
