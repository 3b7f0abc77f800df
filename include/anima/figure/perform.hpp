#pragma once

// A clip as a leaf of a tween, so that a cutscene is one `sequence`.

#include <anima/figure/animator.hpp>
#include <anima/motion/groups.hpp>
#include <anima/motion/leaves.hpp>

namespace anima {

/// Starts the clip on the animator's first layer, and lasts its length, or one lap of a loop. The
/// game still calls the animator's `update`. With a null animator it only takes its time.
[[nodiscard]] inline auto perform(Animator* animator, Clip clip, const PlayOptions& options = {}) {
  const Figure figure = animator != nullptr ? animator->figure() : Figure{};
  const auto start = [=] {
    if (animator != nullptr) animator->play(clip, options);
  };
  return sequence(call(start), delay(figure.length(clip)));
}

}  // namespace anima
