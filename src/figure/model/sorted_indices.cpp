#include "figure/model/sorted_indices.hpp"

#include <numeric>

#include "core/sort.hpp"

namespace anima::detail {

std::vector<std::uint32_t> sorted_indices(std::size_t count, IndexOrder before,
                                          const void* context) {
  std::vector<std::uint32_t> indices(count);
  std::iota(indices.begin(), indices.end(), std::uint32_t{0});
  sort_items(std::span{indices}, [&](std::uint32_t a, std::uint32_t b) {
    return a < b ? !before(context, b, a) : before(context, a, b);
  });
  return indices;
}

}  // namespace anima::detail
