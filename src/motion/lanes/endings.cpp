// Puts the plain plays that end in this step in order of time, and then of play.

#include <algorithm>

#include "motion/engine/engine.hpp"

namespace anima::detail::motion {

/// Fills `endings_` from the first `count` of `sort_keys_` in order of key, counted from `least`.
/// It is a stable radix sort, a byte at a time.
void Engine::sort_endings(std::size_t count, std::uint32_t least) {
  SortKey* keys = sort_keys_.data();
  SortKey* sorted = keys + count;
  std::array<std::array<std::uint32_t, 256>, 4> places{};
  std::uint32_t bits = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const std::uint32_t key = keys[i].key -= least;
    bits |= key;
    for (int digit = 0; digit < 3; ++digit) ++places[digit][key >> 8 * digit & 255];
  }
  for (std::size_t i = 0; i < count && bits >> 24 != 0; ++i) ++places[3][keys[i].key >> 24];
  for (int digit = 0; digit < 4 && bits >> 8 * digit != 0; ++digit) {
    std::uint32_t before = 0;
    for (std::uint32_t& place : places[digit]) before += std::exchange(place, before);
    for (std::size_t i = 0; i < count; ++i) {
      sorted[places[digit][keys[i].key >> 8 * digit & 255]++] = keys[i];
    }
    std::swap(keys, sorted);
  }
  for (std::size_t i = 0; i < count; ++i) endings_[i] = keys[i].play;
}

/// Of the first `candidates` of `endings_`, keeps the plain plays that do end, and counts them.
std::size_t Engine::order_endings(std::size_t candidates) {
  const bool keyed = tuned_for_crowds && candidates >= 16 && 2 * candidates <= sort_keys_.size();
  std::size_t count = 0;
  std::uint64_t oldest = last_serial_;
  Ticks earliest = endless;
  Ticks latest = 0;
  bool observed = events_.first_by(step_end_) != nullptr;
  for (std::size_t i = 0; i < candidates; ++i) {
    const Id soon = endings_[std::min(i + 4 * plays_ahead, candidates - 1)];
    if (tuned_for_crowds && (soon & claim_bit) == 0) prefetch(&plays_[soon]);
    const Id id = endings_[i];
    if ((id & claim_bit) != 0 || plays_[id].phase != Phase::running) continue;
    const EventTime time = ending_of(id);
    if (since(time.at, step_end_) < 0) continue;
    oldest = std::min(oldest, time.order);
    earliest = std::min(earliest, since(now_, time.at));
    latest = std::max(latest, since(now_, time.at));
    observed = observed || plays_[id].on_complete != no_id;
    if (keyed) sort_keys_[count] = {static_cast<std::uint32_t>(time.order), id};
    endings_[count++] = id;
  }
  // With no callback and no tree to see it, any order is as good as another.
  if (!observed) return count;

  if (keyed && ((last_serial_ - oldest) | static_cast<Instant>(latest - earliest)) >> 32 == 0) {
    sort_endings(count, static_cast<std::uint32_t>(oldest));
    if (earliest == latest) return count;
    for (std::size_t i = 0; i < count; ++i) {
      sort_keys_[i] = {static_cast<std::uint32_t>(ending_of(endings_[i]).at), endings_[i]};
    }
    sort_endings(count, static_cast<std::uint32_t>(after(now_, earliest)));
  } else {
    const auto sooner = [this](Id a, Id b) { return ending_of(a) < ending_of(b); };
    std::make_heap(endings_.data(), endings_.data() + count, sooner);
    std::sort_heap(endings_.data(), endings_.data() + count, sooner);
  }
  return count;
}

}  // namespace anima::detail::motion
