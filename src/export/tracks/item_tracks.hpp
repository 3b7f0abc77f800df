#pragma once

// The one sampler: it draws a scene at many times and follows every property of every item, group
// and mask. Lottie, SVG and the gallery are all written from its tracks.

#include <anima/core/result.hpp>
#include <anima/render/draw_list.hpp>

#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "export/sampling/scene.hpp"
#include "export/tracks/item_sample.hpp"
#include "export/tracks/series.hpp"

namespace anima::exports {

/// One item of a draw list, or one group of items, followed through time. Any two of its samples
/// can be mixed: its outlines have the same contours, curves and rule, its paints the same kind and
/// stops, and its strokes the same style. An item that changes any of those, or its depth or its
/// group, goes on in another track.
struct ItemTrack {
  DrawItem::Role role = DrawItem::Role::body;
  std::int32_t index = 0;
  BlendMode blend = BlendMode::normal;
  /// While an item is not drawn its opacity is 0, and the other properties are those of the
  /// nearest sample in which it is.
  Series<float> opacity{};

  // A group has no samples of these.
  Series<Affine> matrix{};
  Series<Fill> fill{};
  Series<std::shared_ptr<const Contours>> outline{};
  /// If it has samples, it is painted in place of `fill`.
  Series<GradientSample> gradient{};
  /// If it has samples, the outline is stroked and not filled.
  Series<StrokeSample> stroke{};

  /// Of a group, back to front. They make one picture, which is cut, faded and blended. A group
  /// with a mask is opaque, and has no blend and no layer that has one.
  std::vector<ItemTrack> layers{};
  /// The group shows only inside these items, which are white, or with `inverted` only outside
  /// them, and they are black. Groups may share one.
  std::shared_ptr<std::vector<ItemTrack>> mask{};
  bool inverted = false;

  [[nodiscard]] bool is_group() const { return outline.empty(); }
  /// From the origin to about the furthest point that an item ever paints.
  [[nodiscard]] float radius() const;
};

/// Calls `visit` for each of `tracks` and each track within them, a group after its contents.
void for_each_track(std::span<const ItemTrack> tracks,
                    const std::function<void(const ItemTrack&)>& visit);

/// All that the scene draws at any of `times`, which rise, back to front. `observe` is shown each
/// list that is drawn.
[[nodiscard]] Result<std::vector<ItemTrack>> item_tracks(
    const Scene& scene, std::span<const Time> times, const Placement& placement = {},
    const std::function<void(const DrawList&)>& observe = {});

}  // namespace anima::exports
