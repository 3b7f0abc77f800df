#pragma once

// The one way from a draw list to a back end: both rasterisers, the mesh, the SDL canvas and the
// exports' sampler all read a list through here, and so agree on what is painted and in what order.

#include <anima/render/draw_list.hpp>

#include <span>

namespace anima::detail {

/// Whether an item can leave a mark: it has an outline, some opacity and a finite matrix.
[[nodiscard]] inline bool is_painted(const DrawItem& item) {
  const Affine& m = item.matrix;
  // Zero times a number is zero only if that number is finite.
  const bool finite = m.a * 0 + m.b * 0 + m.c * 0 + m.d * 0 + m.e * 0 + m.f * 0 == 0;
  return finite && item.opacity > 0 && item.outline != nullptr && !item.outline->points().empty();
}

/// Calls `visit(items)`, back to front, for each run of items that are composited in the same way.
/// Every item is blended source-over, so a list is one run. For a back end that looks ahead or
/// sorts; a run still holds the items that fail `is_painted`.
template <class Visit>
void for_each_run(const DrawList& list, Visit visit) {
  visit(list.items());
}

/// Calls `visit(item)` for each item that is painted, back to front.
template <class Visit>
void for_each_painted(const DrawList& list, Visit visit) {
  for_each_run(list, [&](std::span<const DrawItem> items) {
    for (const DrawItem& item : items) {
      if (is_painted(item)) visit(item);
    }
  });
}

}  // namespace anima::detail
