#pragma once

// Turns steady noise into crackles, by gating its envelope before the noise kernel runs.

#include <algorithm>
#include <cstdint>

#include "sound/kernels/kernels.hpp"

namespace anima::detail::sound {

/// In seconds, where there is one crackle in each cell of time.
[[nodiscard]] inline double crackle_length(double cell_seconds) {
  return std::min(0.008, cell_seconds / 2);
}

/// For `luck` from 0 to 1. Most are weak.
[[nodiscard]] inline float crackle_strength(float luck) { return 0.25f + 0.75f * luck * luck; }

/// x (1 - x)^4 for x from 0 to 1, brought up to a peak of `strength`.
[[nodiscard]] inline float crackle_shape(float strength, float x) {
  const float rest = (1 - x) * (1 - x);
  return strength * 12.207f * x * rest * rest;
}

/// Silences `envelope`, which starts at `time`, between `grains` crackles a second. `key` picks
/// them.
void cut_into_grains(float grains, std::uint32_t key, double time, double frame_seconds,
                     Chunk& envelope);

}  // namespace anima::detail::sound
