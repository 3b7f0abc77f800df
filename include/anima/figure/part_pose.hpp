#pragma once

// One part of a figure, before its pose is composed and after.

#include <anima/core/geometry.hpp>

namespace anima {

/// A part's place in its parent's space, or a change to it. As a change, `scale` and `opacity`
/// multiply and the others add, so the defaults change nothing.
struct Channels {
  float x = 0;
  float y = 0;
  /// Degrees, clockwise.
  float rotation = 0;
  float squash = 0;
  float scale = 1;
  float opacity = 1;
};

/// What `Player::matrix` and `Player::opacity` give.
struct PartPose {
  Affine matrix{};
  float opacity = 1;
};

}  // namespace anima
