#pragma once

// The one switch between a build for speed and a build for a microcontroller's flash.

namespace anima::detail {

/// A build for size leaves out what only pays with thousands of things, or with a cache.
#ifdef __OPTIMIZE_SIZE__
inline constexpr bool tuned_for_crowds = false;
#else
inline constexpr bool tuned_for_crowds = true;
#endif

}  // namespace anima::detail
