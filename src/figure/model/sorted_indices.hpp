#pragma once

// A stable sort that is compiled once for every caller, for work at load time.

#include <cstddef>
#include <cstdint>
#include <vector>

namespace anima::detail {

using IndexOrder = bool (*)(const void* context, std::uint32_t a, std::uint32_t b);

[[nodiscard]] std::vector<std::uint32_t> sorted_indices(std::size_t count, IndexOrder before,
                                                        const void* context);

/// The numbers below `count`, stably sorted by `before`. Every caller shares one copy of the sort,
/// which matters on a microcontroller.
template <class Before>
[[nodiscard]] std::vector<std::uint32_t> sorted_indices(std::size_t count, const Before& before) {
  const IndexOrder call = [](const void* context, std::uint32_t a, std::uint32_t b) -> bool {
    return (*static_cast<const Before*>(context))(a, b);
  };
  return sorted_indices(count, call, &before);
}

/// Keeps equal items in their order.
template <class Item, class Before>
void sort_stably(std::vector<Item>& items, const Before& before) {
  const std::vector<Item> unsorted = items;
  const auto order = sorted_indices(items.size(), [&](std::uint32_t a, std::uint32_t b) {
    return before(unsorted[a], unsorted[b]);
  });
  for (std::size_t i = 0; i < order.size(); ++i) items[i] = unsorted[order[i]];
}

}  // namespace anima::detail
