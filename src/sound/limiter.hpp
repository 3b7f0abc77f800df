#pragma once

// The last stage of a mixer: it keeps the sum of the voices from clipping.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>

#include "core/tuning.hpp"

namespace anima::detail::sound {

/// Keeps stereo inside full scale with no delay. It follows the peak, and turns both channels down
/// by whatever bends that peak along a soft knee; under the knee it changes nothing.
class Limiter {
 public:
  explicit Limiter(int sample_rate)
      : hold_frames_(sample_rate / 40),
        release_(1 - 1 / (release_seconds * static_cast<float>(sample_rate))) {}

  void process(std::span<float> stereo) {
    if (tuned_for_crowds && peak_ <= knee) {
      // Counting, unlike a search that stops early, is a loop that compilers vectorise.
      int loud = 0;
      for (const float sample : stereo) loud += std::abs(sample) > knee ? 1 : 0;
      if (loud == 0) return;
    }
    for (std::size_t i = 0; i + 1 < stereo.size(); i += 2) {
      const float level = std::max(std::abs(stereo[i]), std::abs(stereo[i + 1]));
      if (level <= knee && peak_ <= knee) continue;
      follow(level);
      const float over = peak_ - knee;
      if (over <= 0) continue;
      const float gain = (knee + headroom * over / (over + headroom)) / peak_;
      stereo[i] *= gain;
      stereo[i + 1] *= gain;
    }
  }

 private:
  static constexpr float knee = 0.8f;
  static constexpr float headroom = 0.19f;
  static constexpr float release_seconds = 0.08f;

  /// The hold spans a cycle of a low note, which would otherwise be bent out of shape.
  void follow(float level) {
    if (level >= 0.98f * peak_) {
      held_ = hold_frames_;
    } else if (held_ > 0) {
      --held_;
    } else {
      peak_ *= release_;
    }
    peak_ = std::max(peak_, level);
  }

  int hold_frames_;
  float release_;
  int held_ = 0;
  float peak_ = 0;
};

}  // namespace anima::detail::sound
