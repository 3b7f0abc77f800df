#pragma once

// The weights of a crossfade, for a player's clips and for the states of an animator's layer.
// Starting a fade freezes the present weights as the shares of what is left, so nothing jumps.
// There is room for three of those: when all are in use, the newcomer waits at weight zero until
// the lightest has drained, so there is always room for the next interruption.

#include <anima/figure/detail/playback_state.hpp>

#include <algorithm>
#include <array>

namespace anima::detail {

/// Those of the `count` outgoing things, and then the incoming one's. They come to 1.
using Weights = std::array<float, max_outgoing + 1>;

[[nodiscard]] inline float progress_of(const Crossfade& fade) {
  return static_cast<float>(static_cast<double>(fade.elapsed.ticks()) /
                            static_cast<double>(fade.length.ticks()));
}

[[nodiscard]] inline float smooth_step(float u) { return std::min(1.f, u * u * (3 - 2 * u)); }

[[nodiscard]] Weights weights_of(const Crossfade& fade);

/// Starts to fade from the present pose. It returns, for each of the things that had a weight,
/// which outgoing one it becomes, or -1 if it has no part in the new fade.
std::array<int, max_outgoing + 1> begin_fade(Crossfade& fade, Time length);

inline void advance_fade(Crossfade& fade, Time by) {
  fade.elapsed += by;
  if (fade.elapsed >= fade.length) fade.count = 0;
}

}  // namespace anima::detail
