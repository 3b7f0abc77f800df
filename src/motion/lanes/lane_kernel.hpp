#pragma once

// The hot loop. Floats on their way along the same curve sit side by side in a block, by field. A
// lane holds its start time, so an update writes nothing but targets.

#include <anima/ease/ease.hpp>

#include <array>
#include <span>

#include "motion/storage/pool.hpp"

namespace anima::detail::motion {

inline constexpr std::size_t block_lanes = 16;
inline constexpr std::size_t ease_modes = 3;

/// A lane counts time in 32 bits, so longer tweens count in coarser units, of 2 to one of these
/// powers of a tick. The finest divides a millisecond and the usual frames, and lasts for 48 s.
inline constexpr std::array<int, 3> unit_bits{5, 11, 17};
using LaneClocks = std::array<std::uint32_t, unit_bits.size()>;

/// Numbers the curves by kind and then by mode.
constexpr std::size_t family_of(const EaseData& data) {
  return static_cast<std::size_t>(data.kind) * ease_modes + static_cast<std::size_t>(data.mode);
}

/// Holes, and lanes past `count`, are idle: they never end, and write to a float that nobody reads.
struct LaneBlock {
  /// The full block before this one, in its run.
  Id earlier = no_id;
  Id curve = no_id;
  /// Its place among the blocks in use.
  Id place = 0;
  std::uint8_t count = 0;
  /// Which of `unit_bits` it counts in, and which of its curve's runs it is in.
  std::uint8_t scale = 0;
  std::uint8_t run = 0;
  /// In a run's last block: its holes, which are idle lanes chained through `owner`.
  std::uint8_t hole_count = 0;
  Id first_hole = no_id;
  const Ease* ease = nullptr;

  alignas(16) std::uint32_t start[block_lanes];
  /// Negative for a lane that runs backwards, towards its `start`.
  float span[block_lanes];
  /// Half the start value and half the distance to go: the whole distance could overflow.
  float half_from[block_lanes];
  float half_way[block_lanes];
  float* target[block_lanes];
  Id owner[block_lanes];
};

/// Writes every lane's value at `now`. Lists the owners of the lanes that have ended, or are
/// within a rounding error of it, in `ending`, and returns how many there are.
using LaneKernel = std::size_t (*)(std::span<LaneBlock* const> blocks, const LaneClocks& now,
                                   Id* ending);

std::size_t plain_lane_kernel(std::span<LaneBlock* const> blocks, const LaneClocks& now,
                              Id* ending);
[[nodiscard]] LaneKernel best_lane_kernel();

}  // namespace anima::detail::motion
