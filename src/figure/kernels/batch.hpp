#pragma once

// Players of one figure and the same clips, posed together with one in each SIMD lane. `Poses`
// fills a batch, and runs the constraints on what comes out.

#include <anima/figure/detail/pose_memory.hpp>

#include <array>
#include <cstddef>
#include <span>

#include "figure/model/figure_data.hpp"

namespace anima::detail {

struct Batch {
  static constexpr std::size_t most = 64;
  /// The columns of a figure with more joints would not stay in the cache.
  static constexpr std::size_t most_joints = 1024;

  /// How many floats of working room a figure needs: nine columns a joint, and slack to align them.
  static constexpr std::size_t room_for(std::size_t joints) { return 9 * most * joints + 16; }

  /// Its figure's skeleton has nodes.
  BatchKey key;
  std::size_t count = 0;
  /// Each player's times, which a loop has wrapped, the weight of its incoming clip, and where its
  /// parts go. From `count` to the end of its vector, they repeat the last player's.
  std::array<double, most> ticks{};
  std::array<double, most> outgoing_ticks{};
  std::array<float, most> weights{};
  std::array<PartPose*, most> parts{};
};

using BatchKernel = void (*)(const Batch& batch, std::span<float> room);

/// Null on a processor that has no vectors of a fixed size. Only a build with Highway has it.
[[nodiscard]] BatchKernel batch_kernel();

}  // namespace anima::detail
