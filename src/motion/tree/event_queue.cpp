#include "motion/tree/event_queue.hpp"

namespace anima::detail::motion {

void EventQueue::settle(std::size_t hole, Event event) {
  const auto fill_from = [&](std::size_t other) {
    heap_[hole] = heap_[other];
    heap_[hole].tree->event = static_cast<Id>(hole);
    hole = other;
  };
  while (hole > 0 && event.time < heap_[(hole - 1) / 2].time) fill_from((hole - 1) / 2);
  for (std::size_t child = 2 * hole + 1; child < count_; child = 2 * hole + 1) {
    if (child + 1 < count_ && heap_[child + 1].time < heap_[child].time) ++child;
    if (!(heap_[child].time < event.time)) break;
    fill_from(child);
  }
  heap_[hole] = event;
  event.tree->event = static_cast<Id>(hole);
}

void EventQueue::set(Tree& tree, Instant at) {
  settle(tree.event != no_id ? tree.event : count_++, {{at, tree.order}, &tree});
}

void EventQueue::clear(Tree& tree) {
  if (tree.event == no_id) return;
  const std::size_t hole = std::exchange(tree.event, no_id);
  if (hole != --count_) settle(hole, heap_[count_]);
}

}  // namespace anima::detail::motion
