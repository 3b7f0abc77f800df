#pragma once

// A portable cache hint, for loops over many tweens or players.

namespace anima::detail {

/// Which level of the cache to fill. A processor can have more fetches under way to the second
/// level than to the first.
enum class Cache { first, second };

/// A hint that `address` will soon be used.
template <Cache Level = Cache::first>
inline void prefetch([[maybe_unused]] const void* address) {
#ifdef __GNUC__
  __builtin_prefetch(address, 0, Level == Cache::first ? 3 : 2);
  // Without this, GCC drops a call to a function that only prefetches.
  __asm__ volatile("");
#endif
}

}  // namespace anima::detail
