#pragma once

// The hot loop. Floats on their way along the same curve sit side by side in a block, by field. A
// lane holds its start time, so an update writes nothing but targets.

#include <anima/ease/ease.hpp>

#include <array>
#include <span>

#include "motion/pool.hpp"

namespace anima::detail {

inline constexpr std::size_t block_lanes = 16;

/// A lane counts time in 32 bits, so longer tweens count in coarser units: those of scale `s` are
/// `1 << s * scale_bits` ticks.
inline constexpr int lane_scales = 4;
inline constexpr int scale_bits = 6;
using LaneClocks = std::array<std::uint32_t, lane_scales>;

/// A lane this far along may have ended. Its owner knows for sure.
inline constexpr float nearly_ended = 0.999999f;

/// Lanes past `count` are idle: they never end, and write to a float that nobody reads.
struct alignas(32) LaneBlock {
  /// The full block before this one, of the same curve and scale.
  Id earlier = no_id;
  Id curve = no_id;
  /// Its place among the blocks in use.
  Id place = 0;
  std::uint8_t count = 0;
  std::uint8_t scale = 0;
  const Ease* ease = nullptr;

  alignas(32) std::uint32_t start[block_lanes];
  /// Negative for a lane that runs backwards, towards its `start`.
  float span[block_lanes];
  float from[block_lanes];
  float distance[block_lanes];
  float* target[block_lanes];
  Id owner[block_lanes];
};

/// Writes every lane's value at `now`. Lists the owners of the lanes that have nearly ended in
/// `ending`, and returns how many there are.
using LaneKernel = std::size_t (*)(std::span<LaneBlock* const> blocks, const LaneClocks& now,
                                   Id* ending);

std::size_t plain_lane_kernel(std::span<LaneBlock* const> blocks, const LaneClocks& now,
                              Id* ending);
[[nodiscard]] LaneKernel best_lane_kernel();

}  // namespace anima::detail
