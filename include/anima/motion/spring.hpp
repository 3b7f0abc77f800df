#pragma once

// Follows a target that keeps moving, such as a camera does. It needs no `Tweener`.

#include <anima/core/time.hpp>
#include <anima/motion/detail/numbers.hpp>

#include <limits>
#include <span>

namespace anima {

struct SpringOptions {
  /// About how long it takes to catch up: it has gone 59% of the way by then, and 96% at two and a
  /// half times that. Zero follows at once.
  Time smooth_time = std::chrono::milliseconds(200);
  /// From 0, which never passes a target that it approaches from rest, to just under 1.
  float bounce = 0;
  /// In units a second, along the way it is going.
  float max_speed = std::numeric_limits<float>::infinity();
};

namespace detail::motion {

/// `offset` is the position less the target.
void advance_spring(const SpringOptions& options, std::span<double> offset,
                    std::span<double> velocity, Time step);
[[nodiscard]] bool spring_settled(const SpringOptions& options, std::span<const double> offset,
                                  std::span<const double> velocity, double tolerance);

}  // namespace detail::motion

/// A value that chases a target, which may move on every step. It is solved in closed form, so the
/// size of the steps does not matter. It holds no pointer and is trivially copyable.
template <class T>
class Spring {
  static_assert(detail::motion::check_tweenable<T>());

 public:
  using Options = SpringOptions;

  Spring() : Spring(T{}) {}
  explicit Spring(const T& value, const Options& options = {}) : options_(options) { reset(value); }

  /// Returns the new value. A target that is not finite leaves the last one in place.
  T update(const T& target, Time step = frames(1)) {
    const detail::motion::Point<T> goal = detail::motion::point_of(target);
    if (detail::motion::all_finite(goal)) {
      const detail::motion::Point<T> before = detail::motion::point_of(target_);
      for (std::size_t i = 0; i < goal.size(); ++i) offset_[i] += before[i] - goal[i];
      target_ = target;
    }
    if (step <= Time{}) return value_;
    detail::motion::advance_spring(options_, offset_, velocity_, step);
    detail::motion::Point<T> place = detail::motion::point_of(target_);
    for (std::size_t i = 0; i < place.size(); ++i) place[i] += offset_[i];
    return value_ = offset_ == detail::motion::Point<T>{}
                        ? target_
                        : detail::motion::value_at(place, target_);
  }

  /// Jumps to `value`, which becomes its target too. Numbers that are not finite are ignored.
  void reset(const T& value) {
    if (detail::motion::all_finite(detail::motion::point_of(value))) value_ = value;
    target_ = value_;
    offset_ = velocity_ = {};
  }

  void reset(const T& value, const detail::motion::Amount<T>& velocity) {
    reset(value);
    const detail::motion::Point<T> launch = detail::motion::point_of_amount<T>(velocity);
    if (detail::motion::all_finite(launch)) velocity_ = launch;
  }

  [[nodiscard]] const T& value() const { return value_; }

  /// In units a second.
  [[nodiscard]] detail::motion::Amount<T> velocity() const {
    return detail::motion::amount_at(velocity_, value_);
  }

  /// Whether it is within `tolerance` of its target, and too slow to leave again.
  [[nodiscard]] bool settled(double tolerance = 0.01) const {
    return detail::motion::spring_settled(options_, offset_, velocity_, tolerance);
  }

  [[nodiscard]] const Options& options() const { return options_; }
  void set_options(const Options& options) { options_ = options; }

 private:
  Options options_;
  T value_{};
  T target_{};
  detail::motion::Point<T> offset_{};
  detail::motion::Point<T> velocity_{};
};

}  // namespace anima
