#pragma once

// The one way from a draw list to a back end: both rasterisers, the mesh, the SDL canvas and the
// exports' sampler all read a list through here, and so agree on what is painted and in what order.

#include <anima/render/draw_list.hpp>

#include <algorithm>
#include <cstddef>
#include <span>

namespace anima::detail {

/// Whether an item can leave a mark: it has an outline, some opacity and a finite matrix.
[[nodiscard]] inline bool is_painted(const DrawItem& item) {
  const Affine& m = item.matrix;
  // Zero times a number is zero only if that number is finite.
  const bool finite = m.a * 0 + m.b * 0 + m.c * 0 + m.d * 0 + m.e * 0 + m.f * 0 == 0;
  return finite && item.opacity > 0 && item.outline != nullptr && !item.outline->points().empty();
}

/// Calls `visit(item)` for each item that is painted, back to front, and heeds no step. For what
/// only measures a list.
template <class Visit>
void for_each_painted(const DrawList& list, Visit visit) {
  for (const DrawItem& item : list.items()) {
    if (is_painted(item)) visit(item);
  }
}

/// A mask's shape as an opaque white item.
[[nodiscard]] inline DrawItem item_of(const MaskShape& shape) {
  return {.outline = shape.outline, .matrix = shape.matrix, .index = shape.index};
}

/// Whether a step changes the picture that a list's items alone would give. A stroke's does not.
[[nodiscard]] inline bool has_effect(const DrawStep& step) {
  return step.kind != DrawStep::Kind::item || step.gradient != nullptr ||
         step.blend != BlendMode::normal;
}

/// A whole list, or what one of its masks or groups holds.
class ListRange {
 public:
  explicit ListRange(const DrawList& list)
      : list_(&list), item_end_(list.items().size()), step_end_(list.steps().size()) {}

  /// With those of the masks and groups within it.
  [[nodiscard]] std::span<const DrawItem> items() const {
    return list_->items().subspan(item_begin_, item_end_ - item_begin_);
  }
  [[nodiscard]] std::span<const DrawStep> steps() const {
    return list_->steps().subspan(step_begin_, step_end_ - step_begin_);
  }

  /// Goes through it back to front, and leaves each mask or group within it to the caller:
  /// - `plain(items)` for a run that is blended source-over just as it says;
  /// - `styled(item, step)` for any other item, which then has its own opacity;
  /// - `nested(push, range)` for a mask or a group.
  /// Items that fail `is_painted` are among them. With `every_step`, strokes are `styled` too.
  template <class Plain, class Styled, class Nested>
  void for_each_child(Plain plain, Styled styled, Nested nested, bool every_step = false) const {
    const std::span<const DrawItem> items = list_->items();
    const std::span<const DrawStep> steps = list_->steps();
    std::size_t next = item_begin_;
    for (std::size_t i = step_begin_; i < step_end_; ++i) {
      const DrawStep& step = steps[i];
      if (!every_step && !has_effect(step) && step.opacity == items[step.item].opacity) continue;
      if (step.item > next) plain(items.subspan(next, step.item - next));
      if (step.kind == DrawStep::Kind::item) {
        DrawItem item = items[step.item];
        item.opacity = step.opacity;
        styled(item, step);
        next = step.item + 1;
        continue;
      }
      ListRange inside = *this;
      inside.item_begin_ = step.item;
      inside.step_begin_ = i + 1;
      inside.step_end_ = i = std::min<std::size_t>(step.pop, step_end_);
      inside.item_end_ = next = i < step_end_ ? steps[i].item : item_end_;
      nested(step, inside);
    }
    if (item_end_ > next) plain(items.subspan(next, item_end_ - next));
  }

 private:
  const DrawList* list_;
  std::size_t item_begin_ = 0;
  std::size_t item_end_;
  std::size_t step_begin_ = 0;
  std::size_t step_end_;
};

/// Goes through all of a range, back to front. It calls `visitor.item(item, step)` for each item
/// that is painted, with its own opacity, and with a plain step if it has
/// none. Around each mask or group it calls `visitor.push(step)` and `visitor.pop(step)`, both with
/// the step that pushed it.
template <class Visitor>
void traverse(const ListRange& range, Visitor& visitor) {
  range.for_each_child(
      [&](std::span<const DrawItem> items) {
        for (const DrawItem& item : items) {
          if (is_painted(item)) visitor.item(item, DrawStep{.opacity = item.opacity});
        }
      },
      [&](const DrawItem& item, const DrawStep& step) {
        if (is_painted(item)) visitor.item(item, step);
      },
      [&](const DrawStep& push, const ListRange& inside) {
        visitor.push(push);
        traverse(inside, visitor);
        visitor.pop(push);
      },
      true);
}

template <class Visitor>
void traverse(const DrawList& list, Visitor& visitor) {
  traverse(ListRange(list), visitor);
}

}  // namespace anima::detail
