#pragma once

// Keeps users' callbacks. One is never destroyed while it runs, nor in the middle of the engine's
// own work, since what it has captured may call the engine as it goes.

#include "motion/storage/records.hpp"

namespace anima::detail::motion {

class Callbacks {
 public:
  Callback& operator[](Id id) const { return pool_[id]; }

  Id add(Hook hook, Callable callable);
  void invoke(Id id, const Moment& moment = {});

  /// It may linger until the next `sweep`.
  void remove(Id id);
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

  Pool<Callback> pool_;
  Id dead_ = no_id;
  int depth_ = 0;
};

}  // namespace anima::detail::motion
