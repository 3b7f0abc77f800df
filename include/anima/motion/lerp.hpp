#pragma once

// Blends two values of any type that can be tweened. Neither function keeps any state.

#include <anima/core/time.hpp>
#include <anima/motion/detail/numbers.hpp>

#include <cmath>
#include <type_traits>

namespace anima {

namespace detail::motion {
[[nodiscard]] double damped_share(Time half_life, Time step);
}

/// Exactly `a` at 0 and `b` at 1; beyond them it runs straight on. Colours are mixed in Oklab, and
/// integers are rounded and clamped. A `t` that is not finite gives the nearer end (`a` for NaN),
/// and an end that is not finite gives the other.
template <class T>
[[nodiscard]] T lerp(const T& a, const T& b, double t) {
  if constexpr (detail::motion::check_tweenable<T>()) {
    detail::motion::Point<T> point = detail::motion::point_of(a);
    const detail::motion::Point<T> end = detail::motion::point_of(b);
    if (!detail::motion::all_finite(end)) return a;
    if (!detail::motion::all_finite(point)) return b;
    if (t == 0 || t == 1 || !std::isfinite(t)) return t > 0 ? b : a;
    if (point == end) return a;
    for (std::size_t i = 0; i < point.size(); ++i) {
      point[i] = detail::motion::mix_numbers(point[i], end[i], t);
    }
    return detail::motion::value_at(point, a);
  } else {
    return a;
  }
}

/// Where `value` is after `step`, if it halves its distance from `target` every `half_life`. The
/// size of the steps does not matter. A half-life of zero gives the target.
template <class T>
[[nodiscard]] T damp(const T& value, const std::type_identity_t<T>& target, Time half_life,
                     Time step = frames(1)) {
  return anima::lerp(value, target, detail::motion::damped_share(half_life, step));
}

}  // namespace anima
