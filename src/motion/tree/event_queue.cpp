#include "motion/tree/alarms.hpp"

namespace anima::detail::motion {

void Alarms::settle(std::size_t hole, Alarm alarm) {
  const auto fill_from = [&](std::size_t other) {
    heap_[hole] = heap_[other];
    heap_[hole].tree->alarm = static_cast<Id>(hole);
    hole = other;
  };
  while (hole > 0 && alarm.turn < heap_[(hole - 1) / 2].turn) fill_from((hole - 1) / 2);
  for (std::size_t child = 2 * hole + 1; child < count_; child = 2 * hole + 1) {
    if (child + 1 < count_ && heap_[child + 1].turn < heap_[child].turn) ++child;
    if (!(heap_[child].turn < alarm.turn)) break;
    fill_from(child);
  }
  heap_[hole] = alarm;
  alarm.tree->alarm = static_cast<Id>(hole);
}

void Alarms::set(Tree& tree, Instant at) {
  settle(tree.alarm != no_id ? tree.alarm : count_++, {{at, tree.order}, &tree});
}

void Alarms::clear(Tree& tree) {
  if (tree.alarm == no_id) return;
  const std::size_t hole = std::exchange(tree.alarm, no_id);
  if (hole != --count_) settle(hole, heap_[count_]);
}

}  // namespace anima::detail::motion
