#pragma once

// A tween that needs no `Tweener`: it holds its own value, and its owner updates it.

#include <anima/core/time.hpp>
#include <anima/ease/ease.hpp>
#include <anima/motion/detail/numbers.hpp>

#include <algorithm>

namespace anima {
namespace detail::motion {

/// A tween's value is its start, plus `distance` times the way to go, plus `velocity` times the
/// velocity that it began with.
struct TweenWeights {
  double distance = 0;
  double velocity = 0;
};

/// The part of a `Tween` that does not depend on its type.
struct TweenClock {
  Ease ease{};
  Time duration{};
  Time elapsed{};
  /// It was in flight when it was retargeted, and so fades from coasting into its curve.
  bool coasting = false;
  /// How hard it is drawn to its target at first, on top of its curve.
  float pull = 0;

  /// The clock for a new target, given this one's state when it was cut short.
  [[nodiscard]] TweenClock redirected(Time length, const Ease& curve) const;
  [[nodiscard]] TweenWeights weights() const;
  /// How fast the weights change, a second.
  [[nodiscard]] TweenWeights rates() const;
};

}  // namespace detail::motion

/// A value that travels by itself. It holds no pointer and is trivially copyable, so it is safe in
/// a vector, an entity system or a rollback.
template <class T>
class Tween {
  static_assert(detail::motion::check_tweenable<T>());

 public:
  Tween() = default;
  explicit Tween(const T& value) : from_(value), to_(value) {}

  /// From rest it follows `curve` exactly. In flight it keeps its position and velocity, bends
  /// into the curve, and still lands on `target` after `duration`. It may be called on every frame:
  /// the same call again changes nothing, and a moving target is followed. A target that is not
  /// finite is ignored.
  void retarget(const T& target, Time duration, const Ease& curve = {}) {
    const detail::motion::Point<T> goal = detail::motion::point_of(target);
    if (!detail::motion::all_finite(goal)) return;
    if (duration == clock_.duration && curve == clock_.ease &&
        goal == detail::motion::point_of(to_)) {
      to_ = target;
      return;
    }
    const detail::motion::Point<T> moving = rate();
    from_ = value();
    start_ = place();
    to_ = target;
    const bool known = detail::motion::all_finite(start_) && detail::motion::all_finite(moving);
    launch_ = known ? moving : detail::motion::Point<T>{};
    clock_ = clock_.redirected(known ? (std::max)(duration, Time{}) : Time{}, curve);
  }

  /// Jumps to `value` and rests there.
  void reset(const T& value) { *this = Tween(value); }

  /// Returns the new value.
  T update(Time step = frames(1)) {
    clock_.elapsed = (std::min)(clock_.elapsed + (std::max)(step, Time{}), clock_.duration);
    return value();
  }

  [[nodiscard]] T value() const {
    if (done()) return to_;
    return clock_.elapsed == Time{} ? from_ : detail::motion::value_at(place(), to_);
  }

  /// In units a second.
  [[nodiscard]] detail::motion::Amount<T> velocity() const {
    return detail::motion::amount_at(rate(), to_);
  }
  [[nodiscard]] const T& target() const { return to_; }
  [[nodiscard]] bool done() const { return clock_.elapsed >= clock_.duration; }

 private:
  [[nodiscard]] detail::motion::Point<T> weighted(detail::motion::TweenWeights weights,
                                                  double start) const {
    detail::motion::Point<T> point = detail::motion::point_of(to_);
    for (std::size_t i = 0; i < point.size(); ++i) {
      point[i] = start * start_[i] + weights.distance * (point[i] - start_[i]) +
                 weights.velocity * launch_[i];
    }
    return point;
  }

  [[nodiscard]] detail::motion::Point<T> place() const {
    return done() ? detail::motion::point_of(to_) : weighted(clock_.weights(), 1);
  }

  [[nodiscard]] detail::motion::Point<T> rate() const {
    return done() ? detail::motion::Point<T>{} : weighted(clock_.rates(), 0);
  }

  T from_{};
  T to_{};
  detail::motion::Point<T> start_{};
  detail::motion::Point<T> launch_{};
  detail::motion::TweenClock clock_{};
};

}  // namespace anima
