#pragma once

// Teaches tweens, springs and `lerp` which numbers make up a type of your own.

#include <anima/core/geometry.hpp>

#include <tuple>

namespace anima {

/// Numbers, `Vec2` and `Color` can be tweened as they are. For a type of your own, name the members
/// that move; each may be of any type that can be tweened:
///
///     template <>
///     struct anima::Tweenable<SDL_FPoint> {
///       static auto fields(SDL_FPoint& point) { return std::tie(point.x, point.y); }
///     };
template <class T>
struct Tweenable {};

template <>
struct Tweenable<Vec2> {
  static auto fields(Vec2& point) { return std::tie(point.x, point.y); }
};

}  // namespace anima
