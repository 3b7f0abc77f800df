#pragma once

// What a mixer keeps for the sounds of one bus. A build without `live_sound` has only "main".

#include <cstddef>
#include <cstdint>
#include <vector>

#include "sound/voice_def.hpp"

namespace anima::detail::sound {

inline constexpr std::size_t most_buses = built_with_live_sound ? 16 : 1;

/// Once its bus has been added, it belongs to the audio thread.
struct Submix {
  static constexpr int fades_a_second = 200;

  /// Of a bus that has not been added, it takes no memory.
  Submix() = default;
  explicit Submix(int sample_rate)
      : fades(2 * static_cast<std::size_t>(sample_rate / fades_a_second)) {}

  [[nodiscard]] bool stands_still() const { return built_with_live_sound && paused; }

  /// The frames for which it has run.
  std::int64_t clock = 0;
  /// The sum of the fades of removed notes, from the next frame on, in interleaved stereo.
  std::vector<float> fades;
  std::size_t fades_left = 0;
  /// How many of the pool's are on it.
  std::size_t notes = 0;
  bool paused = false;
};

}  // namespace anima::detail::sound
