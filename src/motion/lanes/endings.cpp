// Puts the plain plays that end in this step in order of time, and then of play, and completes
// them.

#include <algorithm>
#include <bit>
#include <numeric>

#include "motion/lanes/plain.hpp"

namespace anima::detail::motion {

/// Fills `endings_` from the first `count` of `sort_keys_` in order of key, counted from `least`.
/// No key is more than `range` above that. It is a stable radix sort.
void Engine::sort_endings(std::size_t count, std::uint32_t least, std::uint32_t range) {
  // Each pass costs about as much for a bucket as for a key, so there are no more buckets than
  // keys.
  constexpr int most_digit_bits = 10;
  const int bits = static_cast<int>(std::bit_width(range));
  const int widest = std::clamp(static_cast<int>(std::bit_width(count)), 4, most_digit_bits);
  const int passes = std::max((bits + widest - 1) / widest, 1);
  const int digit_bits = (bits + passes - 1) / passes;
  const std::uint32_t mask = (1U << digit_bits) - 1;
  std::array<std::uint32_t, 1 << most_digit_bits> places;
  SortKey* keys = sort_keys_.data();
  SortKey* sorted = keys + count;
  for (int shift = 0; shift < bits; shift += digit_bits) {
    const auto digit = [&](SortKey key) { return (key.key - least) >> shift & mask; };
    std::fill_n(places.begin(), mask + 1, 0);
    for (std::size_t i = 0; i < count; ++i) ++places[digit(keys[i])];
    std::exclusive_scan(places.begin(), places.begin() + mask + 1, places.begin(), 0U);
    for (std::size_t i = 0; i < count; ++i) sorted[places[digit(keys[i])]++] = keys[i];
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
    const Id soon = endings_[std::min(i + prefetch_batch, candidates - 1)];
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
    sort_endings(count, static_cast<std::uint32_t>(oldest),
                 static_cast<std::uint32_t>(last_serial_ - oldest));
    if (earliest == latest) return count;
    for (std::size_t i = 0; i < count; ++i) {
      sort_keys_[i] = {static_cast<std::uint32_t>(ending_of(endings_[i]).at), endings_[i]};
    }
    sort_endings(count, static_cast<std::uint32_t>(after(now_, earliest)),
                 static_cast<std::uint32_t>(latest - earliest));
  } else {
    const auto sooner = [this](Id a, Id b) { return ending_of(a) < ending_of(b); };
    std::make_heap(endings_.data(), endings_.data() + count, sooner);
    std::sort_heap(endings_.data(), endings_.data() + count, sooner);
  }
  return count;
}

/// Fetches what one of the endings will touch, and the play of a later one.
inline void Engine::prefetch_ending(std::size_t ending) const {
  if (ending >= ending_count_) return;
  prefetch(&plays_[endings_[std::min(ending + endings_ahead, ending_count_ - 1)]]);
  const Play& play = plays_[endings_[ending]];
  if (play.phase != Phase::running || play.is_tree) return;
  prefetch(play.target);
  lanes_.prefetch_lane(play.lane);
  // A play with an `on_complete` is likely to have a successor, which leaves the writers alone.
  if (play.on_complete != no_id) {
    prefetch(&callbacks_[play.on_complete]);
  } else {
    writers_.prefetch_home(hash_of(play.target));
  }
}

inline void Engine::complete_plain(Id id, Play& play) {
  const std::uint64_t serial = play.serial;
  if (!play.lost) {
    const Offsets::Lifted lifted(offsets_, play.target);
    *play.target = play.to;
  }
  play.phase = Phase::completed;
  --count_;
  if (play.on_complete != no_id) {
    completing_ = &play;
    callbacks_.invoke(play.on_complete);
    completing_ = nullptr;
  }
  // Its callback may have dropped it, or made it a tree, which then has no callback left to run.
  if (play.is_tree || !play.live || play.serial != serial) return retire_if_over(id, serial);
  retire_plain(id, play);
  callbacks_.sweep();
}

/// Completes them, with each tree's events that fall before.
void Engine::run_endings() {
  for (std::size_t i = 0; i < ending_count_; ++i) {
    if constexpr (tuned_for_crowds) prefetch_ending(i + endings_ahead);
    const Id play = endings_[i];
    // A callback may have ended it, made it a tree, or made another play in its place.
    Play& record = plays_[play];
    while (record.phase == Phase::running && !record.is_tree) {
      const EventTime ending{after(record.start, record.length), record.serial};
      const EventQueue::Event* event = events_.first_by(ending.at);
      if (event != nullptr && event->time < ending) {
        now_ = event->time.at;
        wake(*event->tree);
      } else {
        now_ = ending.at;
        complete_plain(play, record);
      }
    }
  }
}

}  // namespace anima::detail::motion
