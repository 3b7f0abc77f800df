#pragma once

// The size and the colours that every screen shares.

#include <anima/anima.hpp>

#include <chrono>

namespace updraft {

using namespace anima;
using namespace std::chrono_literals;

/// SDL scales this to the window.
constexpr Vec2 view{960, 600};

constexpr Color night = Color::hex(0x0d0c22);
constexpr Color slate = Color::hex(0x2b2750);
constexpr Color mist = Color::hex(0xb4aed6);
constexpr Color paper = Color::hex(0xf6f0e6);
constexpr Color gold = Color::hex(0xffd48a);

constexpr Color faded(Color color, float opacity) {
  color.a *= opacity;
  return color;
}

constexpr Affine placed(Vec2 at, float scale = 1) {
  return Affine::translate(at) * Affine::scale(scale);
}

/// Places a figure so that it reaches `radius` from `at`.
inline Placement fitted(Figure figure, Vec2 at, float radius, float opacity = 1) {
  return {.at = at, .scale = radius / figure.reach(), .opacity = opacity};
}

}  // namespace updraft
