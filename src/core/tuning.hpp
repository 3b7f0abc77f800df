#pragma once

// The one switch between a build for speed and a build for a microcontroller's flash.

namespace anima::detail {

/// False in a build for size, which leaves out code that is faster only with thousands of tweens
/// or shapes, or on a processor with a data cache.
#ifdef __OPTIMIZE_SIZE__
inline constexpr bool tuned_for_crowds = false;
#else
inline constexpr bool tuned_for_crowds = true;
#endif

}  // namespace anima::detail
