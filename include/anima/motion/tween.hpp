#pragma once

#include <anima/core/time.hpp>
#include <anima/ease/ease.hpp>
#include <anima/motion/detail/numbers.hpp>

#include <algorithm>

namespace anima {
namespace detail {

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
  /// It was moving when it was retargeted, and so fades from coasting into its curve.
  bool coasting = false;

  [[nodiscard]] TweenWeights weights() const;
  /// How fast the weights change, a second.
  [[nodiscard]] TweenWeights rates() const;
};

}  // namespace detail

/// A value that travels by itself. It holds no pointer and is trivially copyable, so it is safe in
/// a vector, an entity system or a rollback.
template <class T>
class Tween {
  static_assert(detail::check_tweenable<T>());

 public:
  Tween() = default;
  explicit Tween(const T& value) : from_(value), to_(value) {}

  /// From rest it follows `curve` exactly. In flight it keeps its position and velocity, bends
  /// into the curve, and still lands on `target` after `duration`. A target that is not finite is
  /// ignored.
  void retarget(const T& target, Time duration, const Ease& curve = {}) {
    if (!detail::all_finite(detail::point_of(target))) return;
    const detail::Point<T> moving = rate();
    from_ = value();
    start_ = place();
    to_ = target;
    const bool known = detail::all_finite(start_) && detail::all_finite(moving);
    launch_ = known ? moving : detail::Point<T>{};
    clock_ = {.ease = curve,
              .duration = known ? std::max(duration, Time{}) : Time{},
              .coasting = launch_ != detail::Point<T>{}};
  }

  /// Jumps to `value` and rests there.
  void reset(const T& value) { *this = Tween(value); }

  /// Returns the new value.
  T update(Time step = frames(1)) {
    clock_.elapsed = std::min(clock_.elapsed + std::max(step, Time{}), clock_.duration);
    return value();
  }

  [[nodiscard]] T value() const {
    if (done()) return to_;
    return clock_.elapsed == Time{} ? from_ : detail::value_at(place(), to_);
  }

  /// In units a second.
  [[nodiscard]] detail::Amount<T> velocity() const { return detail::amount_at(rate(), to_); }
  [[nodiscard]] const T& target() const { return to_; }
  [[nodiscard]] bool done() const { return clock_.elapsed >= clock_.duration; }

 private:
  [[nodiscard]] detail::Point<T> weighted(detail::TweenWeights weights, double start) const {
    detail::Point<T> point = detail::point_of(to_);
    for (std::size_t i = 0; i < point.size(); ++i) {
      point[i] = start * start_[i] + weights.distance * (point[i] - start_[i]) +
                 weights.velocity * launch_[i];
    }
    return point;
  }

  [[nodiscard]] detail::Point<T> place() const {
    return done() ? detail::point_of(to_) : weighted(clock_.weights(), 1);
  }

  [[nodiscard]] detail::Point<T> rate() const {
    return done() ? detail::Point<T>{} : weighted(clock_.rates(), 0);
  }

  T from_{};
  T to_{};
  detail::Point<T> start_{};
  detail::Point<T> launch_{};
  detail::TweenClock clock_{};
};

}  // namespace anima
