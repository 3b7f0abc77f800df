#pragma once

// Keeps users' callbacks. One is never destroyed while it runs, nor in the middle of the engine's
// own work, since what it has captured may call the engine as it goes.

#include "motion/storage/records.hpp"

namespace anima::detail::motion {

class Callbacks {
 public:
  Callback& operator[](Id id) const { return pool_[id]; }

  Id add(Hook hook, Callable callable) {
    const Id id = pool_.add();
    Callback& callback = pool_[id];
    callback.hook = hook;
    callback.type = callable.type;
    callable.type->copy(callable.object, callback.storage);
    return id;
  }

  void invoke(Id id, const Moment& moment = {}) {
    Callback& callback = pool_[id];
    // One that cancels its own restarted play would otherwise call itself without end.
    if (callback.calls_under_way == 255) return;
    ++callback.calls_under_way;
    ++depth_;
    callback.type->invoke(callback.storage, moment);
    --depth_;
    if (--callback.calls_under_way == 0 && callback.orphan) remove(id);
  }

  /// It may linger until the next `sweep`.
  void remove(Id id) {
    Callback& callback = pool_[id];
    if (callback.calls_under_way > 0) {
      callback.orphan = true;
    } else if (callback.type->destroy == nullptr) {
      pool_.remove(id);
    } else {
      callback.next = std::exchange(dead_, id);
    }
  }
  void sweep() {
    if (dead_ != no_id) destroy_dead();
  }

  [[nodiscard]] bool calling() const { return depth_ > 0; }

  /// Whether callbacks have set each other off so deeply that they can only be going in circles.
  [[nodiscard]] bool runaway() const { return depth_ >= 64; }

  [[nodiscard]] RawPool& pool() { return pool_; }
  [[nodiscard]] const RawPool& pool() const { return pool_; }

 private:
  void destroy_dead();

  Pool<Callback, tuned_for_crowds ? 5 : 3> pool_;
  Id dead_ = no_id;
  int depth_ = 0;
};

}  // namespace anima::detail::motion
