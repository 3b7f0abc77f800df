#pragma once

// The resonant filter of a live voice, which the sum of its partials and noise goes through.

#include <algorithm>
#include <array>
#include <cmath>

#include "sound/kernels/kernels.hpp"
#include "sound/live/live_def.hpp"

namespace anima::detail::sound {

/// A state-variable filter of two trapezoidal integrators. Its state is the energy that it holds,
/// whatever its tuning, so no change of cutoff or q can make it unstable.
class Filter {
 public:
  struct Tuning {
    Tuning() = default;
    /// `cutoff` is in turns a frame.
    Tuning(double cutoff, float q) : damping(1 / q) {
      const auto half = static_cast<float>(std::min(cutoff, highest_cutoff) / 2);
      warp = sine(half) / sine(half + 0.25f);
    }

    float warp = 0;
    float damping = 1;
  };

  /// Filters `samples` in place, with a tuning that moves evenly from `from` to `to`.
  void process(FilterKind kind, Tuning from, Tuning to, Chunk& samples) {
    const float warp_step = (to.warp - from.warp) / chunk_frames;
    const float damping_step = (to.damping - from.damping) / chunk_frames;
    float first = first_;
    float second = second_;
    for (int i = 0; i < chunk_frames; ++i) {
      const float warp = from.warp + static_cast<float>(i) * warp_step;
      const float damping = from.damping + static_cast<float>(i) * damping_step;
      const float share = 1 / (1 + warp * (warp + damping));
      const float high = (samples[i] - second) * share - first * ((warp + damping) * share);
      const float band = first + warp * high;
      const float low = second + warp * band;
      first += 2 * warp * high;
      second += 2 * warp * band;
      samples[i] = kind == FilterKind::lowpass    ? low
                   : kind == FilterKind::bandpass ? damping * band
                                                  : high;
    }
    // Left to ring on in silence it would reach denormal numbers, which are slow.
    const bool silent = std::abs(first) + std::abs(second) < 1e-12f;
    first_ = silent ? 0 : first;
    second_ = silent ? 0 : second;
  }

 private:
  static constexpr double highest_cutoff = 0.45;

  float first_ = 0;
  float second_ = 0;
};

}  // namespace anima::detail::sound
