#pragma once

// Turns steady noise into crackles, by gating its envelope before the noise kernel runs.

#include <cstdint>

#include "sound/kernels/kernels.hpp"

namespace anima::detail::sound {

/// Silences `envelope`, which starts at `time`, between `grains` crackles a second. `key` picks
/// them.
void cut_into_grains(float grains, std::uint32_t key, double time, double frame_seconds,
                     Chunk& envelope);

}  // namespace anima::detail::sound
