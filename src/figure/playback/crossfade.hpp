#pragma once

// A pose is a weighted sum of takes. Starting a fade freezes the present weights as the shares of
// the takes that are left, so nothing jumps. There is room for three of those: when all are in
// use, the new take waits at weight zero until the lightest has drained, so there is always room
// for the next interruption.

#include <anima/figure/detail/performance.hpp>

#include <array>

namespace anima::detail {

struct Weights {
  std::array<float, 3> outgoing{};
  float incoming = 1;
};

[[nodiscard]] Weights weights_of(const Crossfade& fade);

/// Starts to fade from the present pose, in which `leaving` is the incoming take.
void begin_fade(Crossfade& fade, Take leaving, Time length);

/// Moves a take's clock, through a loop's laps.
void move_take(Take& take, Time by);

}  // namespace anima::detail
