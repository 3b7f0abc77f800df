#pragma once

// The hot loop of an update. A float that is on its way has a lane, and sixteen lanes make
// a block. A lane holds its start time, so the kernel reads 28 bytes for each and
// writes nothing but its target.
//
// Penner's curves share their blocks, and each lane looks its own up in curve_table.hpp. Sorting
// lanes by curve instead would scatter the writes across memory, and make a tween's successor move
// to another block.

#include <anima/ease/ease.hpp>

#include <array>
#include <cstddef>

#include "motion/lanes/curve_table.hpp"
#include "motion/storage/pool.hpp"
#include "motion/storage/ticks.hpp"

namespace anima::detail::motion {

inline constexpr std::size_t block_lanes = 16;
inline constexpr std::size_t row_lanes = 8;

/// A lane counts time in 32 bits, so longer tweens count in coarser units, of 2 to one of these
/// powers of a tick. The finest divides a millisecond and the usual frames, and lasts for 48 s.
inline constexpr std::array<int, 3> unit_bits{5, 11, 17};

/// Eight lanes by field. What a new tween changes of a lane lies in two cache lines.
struct LaneRow {
  std::uint32_t start[row_lanes];
  /// Negative for a lane that runs backwards, towards its `start`.
  float span[row_lanes];
  /// Half the start value and half the distance to go: the whole distance could overflow.
  float half_from[row_lanes];
  float half_way[row_lanes];
};

/// A lane that is not in use is idle: it never ends, and writes to a float that nobody reads.
struct LaneBlock {
  /// The number of its first lane.
  Id first_lane = 0;
  /// The bytes from each lane's target to the next one's, or 0 if they are not evenly spaced.
  std::int32_t spacing = 0;
  float* first_target = nullptr;
  /// The curve of all its lanes, or null if each has a Penner curve of its own.
  const Ease* ease = nullptr;
  Id curve = no_id;
  /// A bit for each lane in use.
  std::uint16_t used = 0;
  /// Which of `unit_bits` it counts in.
  std::uint8_t scale = 0;

  /// The two halves of each lane's `CurveCode`.
  std::uint8_t curve_place[tuned_for_crowds ? block_lanes : 1] = {};
  std::uint8_t curve_pieces[tuned_for_crowds ? block_lanes : 1] = {};
  std::array<LaneRow, block_lanes / row_lanes> rows;

  LaneRow& row_of(std::size_t lane) { return rows[lane % block_lanes / row_lanes]; }
  [[nodiscard]] const LaneRow& row_of(std::size_t lane) const {
    return rows[lane % block_lanes / row_lanes];
  }

  /// The lane is at `from` at `start`, and at `to` at `end`, whichever of them comes first.
  void launch(std::size_t lane, float from, float to, Instant start, Instant end) {
    LaneRow& row = row_of(lane);
    const std::size_t i = lane % row_lanes;
    const int shift = unit_bits[scale];
    const auto first = static_cast<std::uint32_t>(start >> shift);
    const std::uint32_t span = static_cast<std::uint32_t>(end >> shift) - first;
    row.start[i] = first;
    row.span[i] = static_cast<float>(static_cast<std::int32_t>(span));
    row.half_from[i] = from / 2;
    row.half_way[i] = to / 2 - from / 2;
  }

  void set_curve(std::size_t lane, CurveCode code) {
    if constexpr (tuned_for_crowds) {
      curve_place[lane % block_lanes] = code.place;
      curve_pieces[lane % block_lanes] = code.pieces;
    }
  }
};

/// A list of blocks, read in either direction.
struct BlockOrder {
  const LaneBlock& operator[](std::size_t i) const {
    return *first[static_cast<std::ptrdiff_t>(i) * step];
  }

  LaneBlock* const* first;
  std::ptrdiff_t step;
  std::size_t count;
  /// What each lane writes, by its number. They lie apart from the blocks, since the kernel does
  /// not read those that are evenly spaced, and a processor fetches whatever lies amid what is
  /// read.
  float* const* targets;
};

/// The time at the end of the step, in each of the units.
using LaneClocks = std::array<std::uint32_t, unit_bits.size()>;

/// Writes every lane's value. Lists in `ending` the lanes that have ended, or are within a rounding
/// error of it, and returns how many there are.
using LaneKernel = std::size_t (*)(BlockOrder blocks, const LaneClocks& now, Id* ending);

std::size_t plain_lane_kernel(BlockOrder blocks, const LaneClocks& now, Id* ending);
[[nodiscard]] LaneKernel best_lane_kernel();

}  // namespace anima::detail::motion
