#pragma once

// What the engine may do to a draw list and a game may not: keep things in it for one frame, add
// what it has made ahead, and rework it as a whole. Back ends read it through traversal.hpp.

#include <anima/render/draw_list.hpp>

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace anima::detail {

struct ListAccess {
  [[nodiscard]] static std::vector<DrawItem>& items(DrawList& list) { return list.items_; }

  /// Copies that the list owns, and that keep their address until the list is cleared.
  [[nodiscard]] static const Outline* keep(DrawList& list, const OutlineData& data);
  template <class T>
  [[nodiscard]] static std::span<T> keep_array(DrawList& list, std::span<const T> array) {
    if (array.empty()) return {};
    auto* const first = reinterpret_cast<T*>(list.arena_.allocate(array.size_bytes()));
    std::uninitialized_copy(array.begin(), array.end(), first);
    return {first, array.size()};
  }
  template <class T>
  [[nodiscard]] static T* keep_value(DrawList& list, const T& value) {
    return keep_array(list, std::span{&value, 1}).data();
  }

  /// Adds an outline that was made from a path: by `stroke`, or filled if that is null. The
  /// outline and the path are borrowed, and the stroke is copied. Any of the three may be null.
  static void add_made(DrawList& list, const Outline* outline, const Path* path,
                       const Stroke* stroke, const DrawStyle& style);

  /// Gives the push that was just made its `DrawStep::index`.
  static void name_push(DrawList& list, std::int32_t index);
  /// Pushes the shapes of an earlier mask of this list, a `DrawStep::mask`, once more.
  static void push_mask(DrawList& list, std::span<const MaskShape> shapes, bool invert);

#ifndef ANIMA_WITHOUT_MASKS
  [[nodiscard]] static std::span<DrawStep> steps(DrawList& list) { return list.steps_.steps; }

#endif

  /// Makes `to` draw what `from` does, under `matrix`. It borrows all that `from` keeps.
  static void transform(const DrawList& from, const Affine& matrix, DrawList& to) {
    to.clear();
    to.items_ = from.items_;
    for (DrawItem& item : to.items_) item.matrix = matrix * item.matrix;
#ifndef ANIMA_WITHOUT_MASKS
    to.steps_ = from.steps_;
    for (DrawStep& step : to.steps_.steps) {
      const std::span<MaskShape> shapes = keep_array(to, step.mask);
      for (MaskShape& shape : shapes) shape.matrix = matrix * shape.matrix;
      step.mask = shapes;
    }
#endif
  }

  /// Takes out the items of a role, with their steps. It ends any mask or group that is open.
#ifdef ANIMA_WITHOUT_MASKS
  static void remove(DrawList& list, DrawItem::Role role) {
    std::erase_if(list.items_, [&](const DrawItem& item) { return item.role == role; });
  }
#else
  static void remove(DrawList& list, DrawItem::Role role);
#endif

 private:
  friend class anima::DrawList;

  /// Gives a step to each item that a fading group holds and that has none.
  static void settle(DrawList& list);
  static void push(DrawList& list, DrawStep step);
};

}  // namespace anima::detail
