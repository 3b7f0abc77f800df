#include "motion/callbacks/callbacks.hpp"

namespace anima::detail::motion {

void Callbacks::destroy_dead() {
  while (dead_ != no_id) {
    const Id id = std::exchange(dead_, pool_[dead_].next);
    pool_[id].type->destroy(object_of(pool_[id]));
    free(id);
  }
}

}  // namespace anima::detail::motion
