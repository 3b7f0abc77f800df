#pragma once

// The descriptions that do one thing. A target must outlive the play, or belong to something with
// a `Scope`. A null target, or an end that is not finite, writes nothing and still takes its time.

#include <anima/motion/detail/leaf_bodies.hpp>

#include <cstdint>
#include <type_traits>
#include <utility>

namespace anima {

/// From wherever the target is when this starts, to `end`.
template <class T>
[[nodiscard]] auto to(T* target, const std::type_identity_t<T>& end, Time duration,
                      const Ease& curve = {}) {
  return detail::motion::leaf(target, end, end, detail::motion::Aim::to, duration, curve);
}

/// From `start` to wherever the target is when this starts.
template <class T>
[[nodiscard]] auto from(T* target, const std::type_identity_t<T>& start, Time duration,
                        const Ease& curve = {}) {
  return detail::motion::leaf(target, start, start, detail::motion::Aim::from, duration, curve);
}

template <class T>
[[nodiscard]] auto from_to(T* target, const std::type_identity_t<T>& start,
                           const std::type_identity_t<T>& end, Time duration,
                           const Ease& curve = {}) {
  return detail::motion::leaf(target, start, end, detail::motion::Aim::from_to, duration, curve);
}

/// Adds `amount` to wherever the target is when this starts.
template <class T>
[[nodiscard]] auto by(T* target, const detail::motion::Amount<T>& amount, Time duration,
                      const Ease& curve = {}) {
  if constexpr (detail::motion::check_tweenable<T>()) {
    return Description{
        detail::motion::relative_leaf(target, amount, detail::motion::Aim::by, duration, curve)};
  } else {
    return Description{detail::motion::Wait{}};
  }
}

/// Turns an angle the shortest way, and writes `end` itself last. For radians, `full_turn` is
/// `tau`.
template <class T>
[[nodiscard]] auto turn_to(T* angle, const std::type_identity_t<T>& end, Time duration,
                           const Ease& curve = {}, double full_turn = 360) {
  static_assert(std::is_floating_point_v<T>, "an angle is a float or a double");
  return detail::motion::leaf(angle, end, end, detail::motion::Aim::turn, duration, curve,
                              full_turn);
}

/// Takes no time. It can also set a `bool`, an enum or a pointer.
template <class T>
[[nodiscard]] auto set(T* target, const std::type_identity_t<T>& value) {
  if constexpr (std::is_scalar_v<T> && !std::is_const_v<T> && sizeof(T) <= sizeof(double)) {
    return Description{
        detail::motion::Leaf<T>{target, value, value, 0, detail::motion::Aim::to, {}, {}}};
  } else {
    return anima::to(target, value, Time{});
  }
}

[[nodiscard]] inline auto delay(Time duration) {
  return Description{detail::motion::Wait{duration}};
}

template <class F>
[[nodiscard]] auto call(F callback) {
  using Body = detail::motion::CallbackLeaf<detail::motion::Hook::call, detail::motion::Notify<F>>;
  return Description{Body{{std::move(callback)}}};
}

/// Passes the value to `callback` instead of writing it: once an update, and after a `seek`.
template <class T, class F>
[[nodiscard]] auto tween_value(const T& start, const std::type_identity_t<T>& end, Time duration,
                               const Ease& curve, F callback) {
  if constexpr (detail::motion::check_tweenable<T>()) {
    using Body =
        detail::motion::CallbackLeaf<detail::motion::Hook::value, detail::motion::PassValue<T, F>>;
    return Description{Body{{start, end, std::move(callback)}, duration, curve}};
  } else {
    return delay(duration);
  }
}

template <class T, class F>
[[nodiscard]] auto tween_value(const T& start, const std::type_identity_t<T>& end, Time duration,
                               F callback) {
  return anima::tween_value(start, end, duration, Ease{}, std::move(callback));
}

struct ShakeOptions {
  /// Changes of direction a second.
  float frequency = 24;
  /// The same seed shakes the same way everywhere.
  std::uint32_t seed = 0;
};

/// Jolts the target at random by up to `amount`, less and less. It is an offset: it adds to
/// whatever else moves the target, and leaves nothing when it ends or is cancelled.
template <class T>
[[nodiscard]] auto shake(T* target, const detail::motion::Amount<T>& amount, Time duration,
                         ShakeOptions options = {}) {
  return detail::motion::wobble(
      target, amount, duration,
      detail::motion::ShakeShape{options.frequency * duration.seconds(), options.seed});
}

struct PunchOptions {
  /// How many times it swings out, to one side and then the other.
  int swings = 3;
};

/// Knocks the target out by `amount` and lets it swing back. It is an offset, as `shake` is.
template <class T>
[[nodiscard]] auto punch(T* target, const detail::motion::Amount<T>& amount, Time duration,
                         PunchOptions options = {}) {
  return detail::motion::wobble(target, amount, duration,
                                detail::motion::PunchShape{options.swings});
}

/// Follows `route` at even speed, or as `curve` says. The target is any type of two numbers.
template <class T>
[[nodiscard]] auto along(T* target, const Route& route, Time duration, const Ease& curve = {}) {
  static_assert(detail::motion::number_count<T> == 2,
                "along moves a point: a Vec2 or a type like it");
  const auto end = [&](float share) {
    const Vec2 point = route.at(share);
    return detail::motion::value_at<T>({point.x, point.y}, T{});
  };
  return Description{detail::motion::Shaped<T, detail::motion::RouteShape>{
      {route.empty() ? nullptr : target, end(0), end(1), 0, detail::motion::Aim::from_to, duration,
       curve},
      {route}}};
}

}  // namespace anima
