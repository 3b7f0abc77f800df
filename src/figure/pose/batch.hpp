#pragma once

// Players of one figure and clip, posed together with one in each SIMD lane.

#include <anima/figure/poses.hpp>

#include <array>
#include <cstddef>
#include <span>

#include "core/prefetch.hpp"
#include "figure/pose/pose.hpp"

namespace anima::detail {

struct Batch {
  static constexpr std::size_t most = 64;
  static constexpr std::size_t widest_vector = KeyTable::most;
  /// The columns of a figure with more joints would not stay in the cache.
  static constexpr std::size_t most_joints = 1024;

  /// How many floats of working room a figure needs: nine columns a joint, and slack to align them.
  static constexpr std::size_t room_for(std::size_t joints) { return 9 * most * joints + 16; }

  /// It has one layer, whose time is not used. Its skeleton has nodes.
  Stance stance;
  std::size_t count = 0;
  /// Each player's time, which a loop has wrapped, and where its parts go. From `count` to the end
  /// of its vector, they repeat the first player's.
  std::array<double, most> ticks{};
  std::array<PartPose*, most> parts{};
};

using BatchKernel = void (*)(const Batch& batch, std::span<float> room);

/// Null where there is no SIMD.
#ifdef ANIMA_HAS_HIGHWAY
[[nodiscard]] BatchKernel batch_kernel();
#else
[[nodiscard]] inline BatchKernel batch_kernel() { return nullptr; }
#endif

}  // namespace anima::detail
