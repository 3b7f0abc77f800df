// Everything that an update could need is set aside when a play is made.

#include "motion/engine/engine.hpp"

namespace anima::detail::motion {

void Engine::reserve_writers(std::size_t writers) {
  writers_.reserve(writers);
  if (writers <= endings_.size()) return;
  endings_.reserve(writers);
  // Two halves, each enough to sort the endings of an update in which one play in sixteen ends.
  if (tuned_for_crowds && writers > 256) sort_keys_.reserve(endings_.size() / 8);
}

void Engine::reserve_trees(std::size_t trees) {
  events_.reserve(trees);
  awake_.reserve(trees);
}

void Engine::reserve(std::size_t capacity) {
  // A lane's number must fit an id.
  capacity_ = std::max(capacity_, std::min(capacity, std::size_t{1} << 26));
  for (RawPool* pool :
       std::initializer_list<RawPool*>{&plays_, &trees_, &tracks_, &claims_, &strides_, &lists_}) {
    pool->reserve(capacity_);
  }
  // Bundles come on top: two for nine children at worst.
  nodes_.reserve(capacity_ + capacity_ / 4);
  reserve_writers(capacity_);
  reserve_trees(capacity_);
  callbacks_.reserve(capacity_);
  offsets_.reserve(capacity_);
  lanes_.reserve_curves(capacity_);
  lanes_.reserve_lanes(capacity_, std::min<std::size_t>(capacity_ / 4 + 1, 128));
}

std::size_t Engine::capacity() const { return fixed_ ? capacity_ : plays_.capacity(); }

std::size_t Engine::memory() const {
  std::size_t bytes = sizeof *this + callbacks_.memory() + lanes_.memory() + offsets_.memory() +
                      writers_.memory() + events_.memory() + awake_.memory() + endings_.memory() +
                      sort_keys_.memory();
  for (const RawPool* pool : std::initializer_list<const RawPool*>{
           &plays_, &trees_, &nodes_, &tracks_, &claims_, &strides_, &lists_}) {
    bytes += pool->memory();
  }
  return bytes;
}

}  // namespace anima::detail::motion
