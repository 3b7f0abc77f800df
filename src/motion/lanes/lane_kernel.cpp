#include "motion/lanes/lane_kernel.hpp"

namespace anima::detail::motion {

std::size_t plain_lane_kernel(BlockOrder blocks, const LaneClocks& now, Id* ending) {
  std::size_t ended = 0;
  for (std::size_t b = 0; b < blocks.count; ++b) {
    const LaneBlock& block = blocks[b];
    const bool shared = tuned_for_crowds && block.ease == nullptr;
    for (Id i = 0; block.used >> i != 0; ++i) {
      const LaneRow& row = block.row_of(i);
      const std::size_t column = i % row_lanes;
      const auto elapsed = static_cast<std::int32_t>(now[block.scale] - row.start[column]);
      const float t = static_cast<float>(elapsed) / row.span[column];
      const float eased = shared ? tabulated_ease({block.curve_place[i], block.curve_pieces[i]}, t)
                                 : (*block.ease)(t);
      *blocks.targets[block.first_lane + i] =
          2 * (row.half_from[column] + row.half_way[column] * eased);
      if (t >= 1) ending[ended++] = block.first_lane + i;
    }
  }
  return ended;
}

#ifndef ANIMA_HAS_HIGHWAY
LaneKernel best_lane_kernel() { return plain_lane_kernel; }
#endif

}  // namespace anima::detail::motion
