#include "render/layers/layer_plan.hpp"

#include <algorithm>
#include <cmath>

#include "core/spans.hpp"
#include "render/layers/mask_cover.hpp"

namespace anima::detail {
namespace {

bool is_empty(const PixelBox& box) { return box.right <= box.left || box.bottom <= box.top; }

/// A side that is not a number lies at the border.
PixelBox pixels_under(const Bounds& box, const PixelBox& within) {
  const auto [min, max] = within.bounds();
  const auto down = [](float place, float low, float high) {
    return static_cast<int>(std::floor(confine(place, low, high)));
  };
  return {down(box.min.x, min.x, max.x), down(box.min.y, min.y, max.y),
          -down(-box.max.x, -max.x, -min.x), -down(-box.max.y, -max.y, -min.y)};
}

/// It has no margin, so that a rectangle of whole pixels is just its own box.
PixelBox pixels_of(std::span<const MaskShape> mask, const PixelBox& within) {
  Bounds all{{far_edge, far_edge}, {-far_edge, -far_edge}};
  for (const MaskShape& shape : mask) {
    if (!is_painted(item_of(shape))) continue;
    const auto [min, max] = shape.outline->bounds();
    for (const Vec2 corner : {min, max, Vec2{min.x, max.y}, Vec2{max.x, min.y}}) {
      const Vec2 at = shape.matrix * corner;
      all = joined(all, {at, at});
    }
  }
  constexpr Vec2 sliver{unseen_sliver, unseen_sliver};
  return pixels_under({all.min + sliver, all.max - sliver}, within);
}

}  // namespace

PixelBox pixels_of(const DrawItem& item, const PixelBox& within) {
  return pixels_under(box_under(item.outline->bounds(), item.matrix), within);
}

void LayerPlan::Contents::add(const PixelBox& pixels, std::size_t items, bool blended) {
  if (is_empty(pixels)) return;
  box = count == 0
            ? pixels
            : PixelBox{std::min(box.left, pixels.left), std::min(box.top, pixels.top),
                       std::max(box.right, pixels.right), std::max(box.bottom, pixels.bottom)};
  count += items;
  blends = blends || blended;
}

bool LayerPlan::make(const DrawList& list, int width, int height) {
  const std::span<const DrawStep> steps = list.steps();
  if (spans::none_of(steps, has_effect)) return false;
  if (layers_.size() < steps.size()) layers_.resize(2 * steps.size());
  first_step_ = steps.data();
  blends_ =
      spans::any_of(steps, [](const DrawStep& step) { return step.blend != BlendMode::normal; });
  box_ = measure(ListRange(list), {0, 0, width, height}).box;
  return true;
}

LayerPlan::Contents LayerPlan::measure(const ListRange& range, const PixelBox& within) {
  Contents all;
  if (is_empty(within)) return all;
  const auto add = [&](const DrawItem& item, bool blended) {
    if (is_painted(item)) all.add(pixels_of(item, within), 1, blended);
  };
  range.for_each_child(
      [&](std::span<const DrawItem> items) {
        for (const DrawItem& item : items) add(item, false);
      },
      [&](const DrawItem& item, const DrawStep& step) {
        add(item, step.blend != BlendMode::normal);
      },
      [&](const DrawStep& push, const ListRange& inside) {
        const Contents held = push.kind == DrawStep::Kind::push_mask
                                  ? plan_mask(push, inside, within)
                                  : plan_group(push, inside, within);
        layers_[number_of(push)].box = held.box;
        all.add(held.box, held.count, held.blends);
      });
  return all;
}

LayerPlan::Contents LayerPlan::plan_mask(const DrawStep& push, const ListRange& inside,
                                         PixelBox within) {
  if (!push.invert) within = pixels_of(push.mask, within);
  const Contents held = measure(inside, within);
  if (held.count == 0) return {};
  const MaskCover cover = cover_of(push, held.box.bounds());
  if (cover == MaskCover::hidden) return {};
  layers_[number_of(push)].way =
      cover == MaskCover::shown ? Layer::Way::cropped : Layer::Way::masked;
  return held;
}

LayerPlan::Contents LayerPlan::plan_group(const DrawStep& push, const ListRange& inside,
                                          const PixelBox& within) {
  if (!(push.opacity > 0)) return {};
  Contents held = measure(inside, within);
  Layer::Way& way = layers_[number_of(push)].way;
  if (held.blends || push.blend != BlendMode::normal) {
    way = Layer::Way::isolated;
  } else {
    way = push.opacity < 1 && held.count > 1 ? Layer::Way::faded : Layer::Way::direct;
  }
  held.blends = push.blend != BlendMode::normal;
  return held;
}

}  // namespace anima::detail
