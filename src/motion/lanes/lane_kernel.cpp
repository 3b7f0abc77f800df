#include "motion/lanes/lane_kernel.hpp"

namespace anima::detail::motion {

std::size_t plain_lane_kernel(std::span<LaneBlock* const> blocks, const LaneClocks& now,
                              Id* ending) {
  std::size_t ended = 0;
  for (const LaneBlock* block : blocks) {
    for (std::size_t i = 0; i < block->count; ++i) {
      const auto elapsed = static_cast<std::int32_t>(now[block->scale] - block->start[i]);
      const float t = static_cast<float>(elapsed) / block->span[i];
      const float half = block->half_way[i] * (*block->ease)(t);
      *block->target[i] = 2 * (block->half_from[i] + half);
      if (t >= 1) ending[ended++] = block->owner[i];
    }
  }
  return ended;
}

#ifndef ANIMA_HAS_HIGHWAY
LaneKernel best_lane_kernel() { return plain_lane_kernel; }
#endif

}  // namespace anima::detail::motion
