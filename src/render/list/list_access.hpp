#pragma once

// What the engine may do to a draw list and a game may not: keep outlines in it for one frame, and
// rework it as a whole. Back ends read it through traversal.hpp.

#include <anima/render/draw_list.hpp>

#include <vector>

namespace anima::detail {

struct ListAccess {
  /// A copy of `data` that the list owns, and that keeps its address until the list is cleared.
  [[nodiscard]] static const Outline* keep(DrawList& list, const OutlineData& data) {
    return list.arena_.add(data);
  }

  /// Makes `to` draw what `from` does, under `matrix`. It borrows every outline of `from`.
  static void transform(const DrawList& from, const Affine& matrix, DrawList& to) {
    to.clear();
    to.items_ = from.items_;
    for (DrawItem& item : to.items_) item.matrix = matrix * item.matrix;
  }

  static void remove(DrawList& list, DrawItem::Role role) {
    std::erase_if(list.items_, [&](const DrawItem& item) { return item.role == role; });
  }
};

}  // namespace anima::detail
