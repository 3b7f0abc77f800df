// Curves on vectors: the twin of `Ease::operator()` in ease.cpp. Include it after
// <hwy/highway.h> in a *_hwy.cpp, and call `ease_lanes`.

#if defined(ANIMA_EASE_INL_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef ANIMA_EASE_INL_HPP
#undef ANIMA_EASE_INL_HPP
#else
#define ANIMA_EASE_INL_HPP
#endif

#include <anima/core/constants.hpp>

#include <hwy/highway.h>

#include "ease/curves.hpp"

HWY_BEFORE_NAMESPACE();
namespace anima::detail::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

/// A polynomial in `x`, lowest power first.
template <class D, class... Rest>
HWY_INLINE hn::Vec<D> horner(D d, [[maybe_unused]] hn::Vec<D> x, float first, Rest... rest) {
  if constexpr (sizeof...(rest) == 0) {
    return hn::Set(d, first);
  } else {
    return hn::MulAdd(horner(d, x, rest...), x, hn::Set(d, first));
  }
}

/// The sine of an angle in whole turns, within 2e-7: a series over the nearest quarter turn.
template <class D>
HWY_INLINE hn::Vec<D> sine_of_turns(D d, hn::Vec<D> turns) {
  const auto near = hn::Sub(turns, hn::Round(turns));
  const auto size = hn::Abs(near);
  const auto x = hn::CopySignToAbs(hn::Min(size, hn::Sub(hn::Set(d, 0.5f), size)), near);
  return hn::Mul(x, horner(d, hn::Mul(x, x), 6.28318531f, -41.3417022f, 81.6052493f, -76.7058598f,
                           42.0586939f, -15.0946426f));
}

/// 2^x for x below 127: the whole part goes into the exponent bits and the rest into a series.
template <class D>
HWY_INLINE hn::Vec<D> two_to_the(D d, hn::Vec<D> x) {
  const hn::RebindToSigned<D> di;
  x = hn::Max(x, hn::Set(d, -100.f));
  const auto whole = hn::NearestInt(x);
  const auto series =
      horner(d, hn::Sub(x, hn::ConvertTo(d, whole)), 1.f, 0.693147181f, 0.240226507f, 0.0555041087f,
             0.00961812911f, 0.00133335581f, 0.000154035304f);
  return hn::BitCast(d, hn::Add(hn::BitCast(di, series), hn::ShiftLeft<23>(whole)));
}

/// log2 of a positive x: its exponent bits, and the series of atanh for the rest.
template <class D>
HWY_INLINE hn::Vec<D> log_two(D d, hn::Vec<D> x) {
  const hn::RebindToSigned<D> di;
  const auto bits = hn::BitCast(di, x);
  const auto root_half = hn::Set(di, 0x3f3504f3);
  const auto whole = hn::ShiftRight<23>(hn::Sub(bits, root_half));
  const auto rest = hn::BitCast(d, hn::Sub(bits, hn::ShiftLeft<23>(whole)));
  const auto one = hn::Set(d, 1.f);
  const auto z = hn::Div(hn::Sub(rest, one), hn::Add(rest, one));
  const auto series = horner(d, hn::Mul(z, z), 2.88539008f, 0.961796694f, 0.577078016f, 0.4321986f);
  return hn::MulAdd(z, series, hn::ConvertTo(d, whole));
}

/// e^(rate·t).
template <class D>
HWY_INLINE hn::Vec<D> grow_lanes(D d, float rate, hn::Vec<D> t) {
  return two_to_the(d, hn::Mul(t, hn::Set(d, rate * 1.44269504f)));
}

/// The highest of four parabolas.
template <class D>
HWY_INLINE hn::Vec<D> bounce_lanes(D d, hn::Vec<D> t) {
  const auto x = hn::Mul(hn::Set(d, 2.75f), hn::Sub(hn::Set(d, 1.f), t));
  const auto second = hn::Sub(x, hn::Set(d, 1.5f));
  const auto third = hn::Sub(x, hn::Set(d, 2.25f));
  const auto fourth = hn::Sub(x, hn::Set(d, 2.625f));
  return hn::Max(hn::Max(hn::NegMulAdd(x, x, hn::Set(d, 1.f)),
                         hn::NegMulAdd(second, second, hn::Set(d, 0.25f))),
                 hn::Max(hn::NegMulAdd(third, third, hn::Set(d, 0.0625f)),
                         hn::NegMulAdd(fourth, fourth, hn::Set(d, 0.015625f))));
}

/// One coordinate of a cubic Bézier curve from 0 to 1.
template <class D>
HWY_INLINE hn::Vec<D> cubic_lanes(D d, hn::Vec<D> first, hn::Vec<D> second, hn::Vec<D> s) {
  const auto three = hn::Set(d, 3.f);
  const auto a = hn::MulAdd(three, hn::Sub(first, second), hn::Set(d, 1.f));
  const auto b = hn::Mul(three, hn::Sub(second, hn::Add(first, first)));
  return hn::Mul(hn::MulAdd(hn::MulAdd(a, s, b), s, hn::Mul(three, first)), s);
}

/// Finds the curve's parameter a bit at a time, measuring from the nearer end, where a float is
/// at its finest.
template <class D>
HWY_INLINE hn::Vec<D> bezier_lanes(D d, const float* points, hn::Vec<D> t) {
  const auto late = hn::Gt(t, hn::Set(d, 0.5f));
  const auto one = hn::Set(d, 1.f);
  const auto x = hn::IfThenElse(late, hn::Sub(one, t), t);
  const auto x1 = hn::IfThenElse(late, hn::Set(d, 1 - points[2]), hn::Set(d, points[0]));
  const auto y1 = hn::IfThenElse(late, hn::Set(d, 1 - points[3]), hn::Set(d, points[1]));
  const auto x2 = hn::IfThenElse(late, hn::Set(d, 1 - points[0]), hn::Set(d, points[2]));
  const auto y2 = hn::IfThenElse(late, hn::Set(d, 1 - points[1]), hn::Set(d, points[3]));
  auto s = hn::Zero(d);
  auto bit = one;
  for (int round = 0; round < 23; ++round) {
    bit = hn::Mul(bit, hn::Set(d, 0.5f));
    const auto further = hn::Add(s, bit);
    s = hn::IfThenElse(hn::Le(cubic_lanes(d, x1, x2, further), x), further, s);
  }
  const auto y = cubic_lanes(d, y1, y2, s);
  return hn::IfThenElse(late, hn::Sub(one, y), y);
}

template <class D>
HWY_INLINE hn::Vec<D> spring_lanes(D d, float bounce, hn::Vec<D> t) {
  const float frequency = spring_frequency(bounce);
  const auto turns = hn::Mul(t, hn::Set(d, frequency / tau));
  const auto swing = hn::MulAdd(hn::Set(d, spring_decay / frequency), sine_of_turns(d, turns),
                                sine_of_turns(d, hn::Add(turns, hn::Set(d, 0.25f))));
  return hn::Div(hn::NegMulAdd(grow_lanes(d, -spring_decay, t), swing, hn::Set(d, 1.f)),
                 hn::Set(d, spring_response(frequency, 1)));
}

/// For the curves that have no vector form.
template <class D>
HWY_INLINE hn::Vec<D> lane_by_lane(D d, const Ease& ease, hn::Vec<D> t) {
  HWY_ALIGN float lanes[hn::MaxLanes(D())];
  hn::Store(t, d, lanes);
  for (std::size_t i = 0; i < hn::Lanes(d); ++i) lanes[i] = ease(lanes[i]);
  return hn::Load(d, lanes);
}

/// A kind's curve in its `in` mode, for t from 0 to 1.
template <class D>
HWY_INLINE hn::Vec<D> shape_lanes(D d, const Ease& ease, EaseKind kind, hn::Vec<D> t) {
  const EaseData& data = data_of(ease);
  const float* numbers = data.numbers;
  const auto one = hn::Set(d, 1.f);
  const auto square = hn::Mul(t, t);
  switch (kind) {
    case EaseKind::linear:
      return t;
    case EaseKind::quadratic:
      return square;
    case EaseKind::cubic:
      return hn::Mul(square, t);
    case EaseKind::quart:
      return hn::Mul(square, square);
    case EaseKind::quint:
      return hn::Mul(hn::Mul(square, square), t);
    case EaseKind::sine:
      return hn::Mul(square, horner(d, square, 1.23370055f, -0.253669508f, 0.0208634807f,
                                    -0.000919260275f, 0.0000247368f));
    case EaseKind::expo:
      return two_to_the(d, horner(d, t, -10.f, 10.f));
    case EaseKind::circ:
      return hn::Sub(one, hn::Sqrt(hn::Mul(hn::Sub(one, t), hn::Add(one, t))));
    case EaseKind::back:
      return hn::Mul(square, hn::MulAdd(hn::Set(d, numbers[0]), hn::Sub(t, one), t));
    case EaseKind::elastic:
      return hn::Mul(
          two_to_the(d, horner(d, t, -10.f, 10.f)),
          sine_of_turns(d, horner(d, hn::Sub(t, one), 0.25f, elastic_swings(data.mode))));
    case EaseKind::bounce:
      return bounce_lanes(d, t);
    case EaseKind::poly:
      return two_to_the(d, hn::Mul(hn::Set(d, numbers[0]), log_two(d, t)));
    case EaseKind::settle:
      return hn::NegMulAdd(grow_lanes(d, -numbers[0], t),
                           sine_of_turns(d, horner(d, t, 0.25f, 1.5f)),
                           hn::NegMulAdd(t, grow_lanes(d, -numbers[0], one), one));
    case EaseKind::sigmoid: {
      const auto logistic =
          hn::Div(one, hn::Add(one, grow_lanes(d, -10, hn::Sub(t, hn::Set(d, 0.5f)))));
      return hn::Mul(hn::Sub(logistic, hn::Set(d, sigmoid_floor)),
                     hn::Set(d, 1 / (1 - 2 * sigmoid_floor)));
    }
    case EaseKind::hold:
      return hn::Zero(d);
    case EaseKind::spring:
      return spring_lanes(d, numbers[0], t);
    case EaseKind::steps: {
      const auto levels = hn::Set(d, numbers[0]);
      const auto level = hn::Floor(hn::Mul(hn::Mul(t, levels), hn::Set(d, step_nudge)));
      return hn::Div(hn::Add(hn::Min(level, hn::Sub(levels, one)), hn::Set(d, numbers[1])),
                     hn::Set(d, numbers[2]));
    }
    case EaseKind::bezier:
      // Handles that cross this far stand the curve upright in its middle, which takes a double.
      if (numbers[0] - numbers[2] < 0.9f) return bezier_lanes(d, numbers, t);
      [[fallthrough]];
    default:
      return lane_by_lane(d, ease, t);
  }
}

/// `ease(t)` in every lane of a float vector. `kind` and `mode` are the ease's own: a caller that
/// passes constants gets code for that curve alone.
template <class D>
HWY_INLINE hn::Vec<D> ease_lanes(D d, const Ease& ease, EaseKind kind, EaseMode mode,
                                 hn::Vec<D> t) {
  const auto one = hn::Set(d, 1.f);
  const auto half = hn::Set(d, 0.5f);
  const auto begun = hn::Gt(t, hn::Zero(d));
  const auto inside = hn::Min(hn::IfThenElseZero(begun, t), one);
  const auto left = hn::Sub(one, inside);
  const auto nearer = hn::Min(inside, left);
  auto value = shape_lanes(d, ease, kind,
                           mode == EaseMode::in    ? inside
                           : mode == EaseMode::out ? left
                                                   : hn::Add(nearer, nearer));
  if (mode == EaseMode::out) value = hn::Sub(one, value);
  if (mode == EaseMode::in_out) {
    value =
        hn::IfThenElse(hn::Ge(inside, half), hn::NegMulAdd(value, half, one), hn::Mul(value, half));
  }
  return hn::IfThenElseZero(begun, hn::IfThenElse(hn::Ge(t, one), one, value));
}

template <class D>
HWY_INLINE hn::Vec<D> ease_lanes(D d, const Ease& ease, hn::Vec<D> t) {
  return ease_lanes(d, ease, data_of(ease).kind, data_of(ease).mode, t);
}

}  // namespace anima::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
