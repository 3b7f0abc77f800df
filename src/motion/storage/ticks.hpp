#pragma once

// The engine's two kinds of time.

#include <anima/core/time.hpp>

#include <algorithm>
#include <cstdint>

namespace anima::detail::motion {

/// A place in a play, or a length. It saturates at `endless`, which is never reached.
using Ticks = std::int64_t;
inline constexpr Ticks endless = Time::max().ticks();

/// A reading of a tweener's clock. It wraps round, so only differences mean anything.
using Instant = std::uint64_t;

constexpr Ticks since(Instant earlier, Instant later) {
  return static_cast<Ticks>(later - earlier);
}
constexpr Instant after(Instant start, Ticks span) { return start + static_cast<Instant>(span); }

constexpr Ticks length_of(Time time) { return std::max<Ticks>(time.ticks(), 0); }
constexpr Ticks plus(Ticks a, Ticks b) { return std::min(a + b, endless); }

/// For factors that are not negative.
constexpr Ticks times(Ticks length, std::int64_t count) {
  return count > 1 && length > endless / count ? endless : length * count;
}

}  // namespace anima::detail::motion
