#pragma once

// Penner's curves, written once for any arithmetic: `Ease` runs them in floats, and the tweens'
// kernel has them tabulated by the compiler.

#include <anima/ease/ease.hpp>

#include <algorithm>

#include "ease/curves.hpp"

namespace anima::detail {

/// The Penner curve of this kind and mode, with its usual overshoot if it is `back`.
constexpr EaseData penner_curve(EaseKind kind, EaseMode mode) {
  const Ease& back = mode == EaseMode::in_out ? ease::in_out_back : ease::in_back;
  return {.kind = kind,
          .mode = mode,
          .numbers = {kind == EaseKind::back ? data_of(back).numbers[0] : 0}};
}

/// Four parabolas, each touching zero at both of its ends but the last.
template <class Real>
constexpr Real bounce_in(Real t) {
  const Real x = 2.75f * (1 - t);
  const Real middle = x < 1 ? 0 : x < 2 ? 1.5f : x < 2.5f ? 2.25f : 2.625f;
  const Real half_width = x < 1 ? 1 : x < 2 ? 0.5f : x < 2.5f ? 0.25f : 0.125f;
  return half_width * half_width - (x - middle) * (x - middle);
}

/// The `in` mode of a kind before `poly`. `Maths` has `sine` of turns, `power_of_two` and `root`.
template <class Maths, class Real>
constexpr Real penner_in(const EaseData& data, Real t) {
  switch (data.kind) {
    case EaseKind::quadratic:
      return t * t;
    case EaseKind::cubic:
      return t * t * t;
    case EaseKind::quart:
      return (t * t) * (t * t);
    case EaseKind::quint:
      return (t * t) * (t * t) * t;
    case EaseKind::sine: {
      const Real half = Maths::sine(t / 8);
      return std::min<Real>(2 * half * half, 1);
    }
    case EaseKind::expo:
      return Maths::power_of_two(10 * t - 10);
    case EaseKind::circ:
      return 1 - Maths::root((1 - t) * (1 + t));
    case EaseKind::back:
      return t * t * (t + data.numbers[0] * (t - 1));
    case EaseKind::elastic:
      return Maths::power_of_two(10 * t - 10) *
             Maths::sine((t - 1) * elastic_swings(data.mode) + 0.25f);
    case EaseKind::bounce:
      return bounce_in(t);
    default:
      return t;
  }
}

}  // namespace anima::detail
