#pragma once

// Sorting in place, with little code in a build for size.

#include <algorithm>
#include <cstddef>
#include <span>

#include "core/tuning.hpp"

namespace anima::detail {

/// Takes a tenth of the code that `std::sort` does.
template <class Item, class Before>
void shell_sort(std::span<Item> items, Before before) {
  for (std::size_t gap = items.size(); gap > 1;) {
    gap = (gap * 2 / 5) | 1;
    for (std::size_t next = gap; next < items.size(); ++next) {
      for (std::size_t at = next; at >= gap && before(items[at], items[at - gap]); at -= gap) {
        std::swap(items[at], items[at - gap]);
      }
    }
  }
}

/// Equal items end up in any order.
template <class Item, class Before>
void sort_items(std::span<Item> items, Before before) {
  if constexpr (tuned_for_crowds) {
    std::sort(items.begin(), items.end(), before);
  } else {
    shell_sort(items, before);
  }
}

}  // namespace anima::detail
