#pragma once

// What an `anima_motion` is, between motion.cpp, which builds them, and tweener.cpp, which plays.

#include <anima/motion/description.hpp>

#include <cstdint>
#include <optional>

#include "c/context.hpp"

namespace anima::c {

struct Described {
  Motion motion;
  /// How many leaves and groups it has, and how deep they go.
  std::size_t size = 1;
  int depth = 1;
  /// Its root has `keep`.
  bool kept = false;
};

struct MotionObject : Object {
  static constexpr Kind kind = Kind::motion;

  Described described;
};

/// Uses the id up. Nothing, with the error set, if it is not a motion's.
[[nodiscard]] std::optional<Described> take_motion(Context* cx, anima_motion motion);

/// Leaves an event with the tweener that is running.
void post_event(Context* cx, std::uint32_t event) noexcept;

}  // namespace anima::c
