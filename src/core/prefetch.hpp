#pragma once

// A portable cache hint, for loops over many tweens or players.

namespace anima::detail {

/// Which level of the cache to fill. The second can wait for more lines at once than the first.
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
