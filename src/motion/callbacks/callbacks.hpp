#pragma once

// Keeps users' callbacks. One is never destroyed while it runs, nor in the middle of the engine's
// own work, since what it has captured may call the engine as it goes.

#include "motion/storage/records.hpp"

namespace anima::detail::motion {

class Callbacks {
 public:
  Callback& operator[](Id id) const { return pool_[id]; }

  Id add(Hook hook, Callable callable) {
    const auto [id, callback] = pool_.place_new();
    callback.hook = hook;
    callback.type = callable.type;
    if (is_large(callback)) new (callback.storage) Id{large_.add()};
    callable.type->copy(callable.object, object_of(callback));
    return id;
  }

  void invoke(Id id, const Moment& moment = {}) {
    Callback& callback = pool_[id];
    // One that cancels its own restarted play would otherwise call itself without end.
    if (callback.calls_under_way == 255) return;
    ++callback.calls_under_way;
    ++depth_;
    callback.type->invoke(object_of(callback), moment);
    --depth_;
    if (--callback.calls_under_way == 0 && callback.orphan) remove(id);
  }

  /// The copy of the callable.
  [[nodiscard]] void* object_of(Callback& callback) const {
    return is_large(callback) ? large_[large_id(callback)].storage : callback.storage;
  }

  /// It may linger until the next `sweep`.
  void remove(Id id) {
    Callback& callback = pool_[id];
    if (callback.calls_under_way > 0) {
      callback.orphan = true;
    } else if (callback.type->destroy == nullptr) {
      free(id);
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

  [[nodiscard]] std::size_t count() const { return pool_.used(); }
  [[nodiscard]] std::size_t memory() const { return pool_.memory() + large_.memory(); }
  void reserve(std::size_t count) {
    pool_.reserve(count);
    large_.reserve(count);
  }

 private:
  static bool is_large(const Callback& callback) {
    return callback.type->size > sizeof callback.storage;
  }
  static Id large_id(const Callback& callback) {
    return *std::launder(reinterpret_cast<const Id*>(callback.storage));
  }
  void free(Id id) {
    Callback& callback = pool_[id];
    if (is_large(callback)) large_.remove(large_id(callback));
    pool_.remove(id, callback);
  }
  void destroy_dead();

  Pool<Callback, tuned_for_crowds ? 6 : 3> pool_;
  Pool<LargeCapture> large_;
  Id dead_ = no_id;
  int depth_ = 0;
};

}  // namespace anima::detail::motion
