#pragma once

// What `Tweener::play` returns: the means to pause, seek, reverse or end one play.

#include <anima/core/time.hpp>
#include <anima/motion/detail/engine_ref.hpp>

#include <cstdint>

namespace anima {

/// A handle to one play of a description. Dropping it changes nothing.
///
/// When the play has ended, unless it was kept, the handle is stale: it does nothing, reports
/// `done()`, and never touches another motion. So is one that outlives its tweener. Everything here
/// may be called from any callback, and takes effect at once.
class Playback {
 public:
  Playback() = default;

  /// False for a default handle, and for a play that did not fit a fixed pool.
  explicit operator bool() const { return static_cast<bool>(engine_); }

  void pause() const;

  /// It also sets a kept play that has completed going again, if `seek` or a negative speed has
  /// left it somewhere to go.
  void resume() const;

  /// Writes the values that playing to `time` gives, and fires nothing.
  void seek(Time time) const;

  /// 1 is normal. Below zero it plays backwards, firing no `call`, and completes at time zero.
  /// NaN counts as zero.
  void set_speed(double speed) const;

  /// Plays again from the next update, unpaused, with the start values that it read before.
  void restart() const;

  /// Goes to the end now, writing every end value and firing what was still due. An endless motion
  /// ends its present lap, and one that is playing backwards goes to zero.
  void finish() const;

  /// Leaves values where they are, less its shakes and punches, and fires only `on_cancel`.
  void cancel() const;

  /// Undoes `keep()`, so that the pool has the play's room back once it has ended.
  void release() const;

  [[nodiscard]] bool done() const;

  /// A stale handle still knows this if it did the cancelling, or until the tweener's next play.
  [[nodiscard]] bool cancelled() const;
  [[nodiscard]] bool paused() const;
  [[nodiscard]] double speed() const;

  /// Both are zero for a stale handle. An endless motion's duration is `Time::max()`.
  [[nodiscard]] Time elapsed() const;
  [[nodiscard]] Time duration() const;

  /// From 0 to 1, evenly; for an endless motion, through the present lap. 1 for a stale handle.
  [[nodiscard]] float progress() const;

  friend bool operator==(const Playback& a, const Playback& b) {
    return a.engine_ == b.engine_ && a.serial_ == b.serial_;
  }

 private:
  friend class detail::motion::Engine;

  [[nodiscard]] bool live() const;

  detail::motion::EngineRef engine_;
  std::uint64_t serial_ = 0;
  std::uint32_t slot_ = 0;
  mutable bool cancelled_ = false;
};

}  // namespace anima
