#pragma once

// When each tree next has something to do: a binary heap, by time and then by order of play.

#include "motion/storage/records.hpp"

namespace anima::detail::motion {

/// Events at one instant happen in order of play.
struct EventTime {
  Instant at = 0;
  std::uint64_t order = 0;

  friend bool operator<(const EventTime& a, const EventTime& b) {
    return a.at != b.at ? since(a.at, b.at) > 0 : a.order < b.order;
  }
};

class EventQueue {
 public:
  struct Event {
    EventTime time;
    Tree* tree = nullptr;
  };

  /// Nothing else allocates.
  void reserve(std::size_t trees) { heap_.reserve(trees); }

  void set(Tree& tree, Instant at);
  void clear(Tree& tree);

  /// The earliest, unless it comes after `limit`.
  [[nodiscard]] const Event* first_by(Instant limit) const {
    return count_ > 0 && since(heap_[0].time.at, limit) >= 0 ? heap_.data() : nullptr;
  }

  [[nodiscard]] std::size_t memory() const { return heap_.memory(); }

 private:
  void settle(std::size_t hole, Event event);

  Row<Event> heap_;
  std::size_t count_ = 0;
};

}  // namespace anima::detail::motion
