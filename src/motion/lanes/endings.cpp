// Puts the plain plays that end in this step in order of time, and then of play.

#include <algorithm>

#include "motion/engine/engine.hpp"

namespace anima::detail::motion {

/// A stable radix sort, a byte at a time. Every key lies within 32 bits of `least`.
void Engine::sort_endings_by(std::size_t count, std::uint64_t least, bool by_time) {
  SortKey* keys = sort_keys_.data();
  SortKey* sorted = keys + count;
  std::uint32_t bits = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const EventTime time = ending_of(endings_[i]);
    keys[i] = {static_cast<std::uint32_t>((by_time ? time.at : time.order) - least), endings_[i]};
    bits |= keys[i].key;
  }
  for (int shift = 0; shift < 32 && bits >> shift != 0; shift += 8) {
    std::array<std::uint32_t, 256> places{};
    for (std::size_t i = 0; i < count; ++i) ++places[keys[i].key >> shift & 255];
    std::uint32_t before = 0;
    for (std::uint32_t& place : places) before += std::exchange(place, before);
    for (std::size_t i = 0; i < count; ++i) sorted[places[keys[i].key >> shift & 255]++] = keys[i];
    std::swap(keys, sorted);
  }
  for (std::size_t i = 0; i < count; ++i) endings_[i] = keys[i].play;
}

std::size_t Engine::order_endings(std::size_t candidates) {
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
    endings_[count++] = id;
    oldest = std::min(oldest, time.order);
    earliest = std::min(earliest, since(now_, time.at));
    latest = std::max(latest, since(now_, time.at));
    observed = observed || plays_[id].on_complete != no_id;
  }
  // With no callback and no tree to see it, any order is as good as another.
  if (!observed) return count;

  const bool narrow =
      ((last_serial_ - oldest) | static_cast<Instant>(latest - earliest)) >> 32 == 0;
  if (tuned_for_crowds && count >= 32 && narrow && 2 * count <= sort_keys_.size()) {
    sort_endings_by(count, oldest, false);
    if (earliest != latest) sort_endings_by(count, after(now_, earliest), true);
  } else {
    const auto sooner = [this](Id a, Id b) { return ending_of(a) < ending_of(b); };
    std::make_heap(endings_.data(), endings_.data() + count, sooner);
    std::sort_heap(endings_.data(), endings_.data() + count, sooner);
  }
  return count;
}

}  // namespace anima::detail::motion
