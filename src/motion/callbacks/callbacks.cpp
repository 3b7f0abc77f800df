#include "motion/callbacks/callbacks.hpp"

namespace anima::detail::motion {

Id Callbacks::add(Hook hook, Callable callable) {
  const Id id = pool_.add();
  Callback& callback = pool_[id];
  callback.hook = hook;
  callback.type = callable.type;
  callable.type->copy(callable.object, callback.storage);
  return id;
}

void Callbacks::invoke(Id id, const Moment& moment) {
  Callback& callback = pool_[id];
  // One that cancels its own restarted play would otherwise call itself without end.
  if (callback.calls_under_way == 255) return;
  ++callback.calls_under_way;
  ++depth_;
  callback.type->invoke(callback.storage, moment);
  --depth_;
  if (--callback.calls_under_way == 0 && callback.orphan) remove(id);
}

void Callbacks::remove(Id id) {
  Callback& callback = pool_[id];
  if (callback.calls_under_way > 0) {
    callback.orphan = true;
  } else if (callback.type->destroy == nullptr) {
    pool_.remove(id);
  } else {
    callback.next = std::exchange(dead_, id);
  }
}

void Callbacks::destroy_dead() {
  while (dead_ != no_id) {
    const Id id = std::exchange(dead_, pool_[dead_].next);
    pool_[id].type->destroy(pool_[id].storage);
    pool_.remove(id);
  }
}

}  // namespace anima::detail::motion
