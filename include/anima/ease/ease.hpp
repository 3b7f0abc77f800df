#pragma once

// Curves that shape how a value travels. The named ones are in `anima::ease`.

#include <anima/core/result.hpp>
#include <anima/ease/detail/ease_data.hpp>

#include <span>
#include <string_view>
#include <type_traits>
#include <vector>

namespace anima {

/// A curve from 0 to 1: a trivially copyable value that owns no memory. The default is linear.
class Ease {
 public:
  constexpr Ease() = default;

  /// Wraps `f(t)`, or a Penner function `f(elapsed, begin, change, duration)`. It is copied, so
  /// its captures must be trivially copyable, and is only asked for t strictly between 0 and 1.
  template <class F>
    requires(!std::is_same_v<F, Ease> && detail::EaseFunction<F>)
  Ease(F function) : data_(detail::wrap_ease(function)) {}

  constexpr Ease(const detail::EaseData& data) : data_(data) {}

  /// Exactly 0 for t ≤ 0 and for NaN, exactly 1 for t ≥ 1, and finite between.
  float operator()(float t) const;

  /// Whether it ever turns back. A function of your own is judged by 256 samples.
  [[nodiscard]] bool reverses() const;

  /// Whether both were made the same way, from the same numbers.
  friend bool operator==(const Ease& a, const Ease& b);

 private:
  friend constexpr const detail::EaseData& detail::data_of(const Ease& ease);

  detail::EaseData data_;
};

constexpr const detail::EaseData& detail::data_of(const Ease& ease) { return ease.data_; }

/// Reads any text form of a curve. A CSS `linear()` may have up to twelve stops.
[[nodiscard]] Result<Ease> parse_ease(std::string_view text);

/// The same, for a CSS `linear()` of any length. More than twelve stops replace the contents of
/// `storage`, which the result then borrows: keep one vector for each such curve.
[[nodiscard]] Result<Ease> parse_ease(std::string_view text, std::vector<float>& storage);

/// Every name that `parse_ease` reads with no arguments, sorted.
[[nodiscard]] std::span<const std::string_view> ease_names();

/// An argument outside its range is moved to the nearest one inside it.
namespace ease {

inline constexpr Ease linear{};

inline constexpr Ease in_quad = detail::ease_in(detail::EaseKind::quadratic);
inline constexpr Ease out_quad = detail::ease_out(detail::EaseKind::quadratic);
inline constexpr Ease in_out_quad = detail::ease_in_out(detail::EaseKind::quadratic);
inline constexpr Ease in_cubic = detail::ease_in(detail::EaseKind::cubic);
inline constexpr Ease out_cubic = detail::ease_out(detail::EaseKind::cubic);
inline constexpr Ease in_out_cubic = detail::ease_in_out(detail::EaseKind::cubic);
inline constexpr Ease in_quart = detail::ease_in(detail::EaseKind::quart);
inline constexpr Ease out_quart = detail::ease_out(detail::EaseKind::quart);
inline constexpr Ease in_out_quart = detail::ease_in_out(detail::EaseKind::quart);
inline constexpr Ease in_quint = detail::ease_in(detail::EaseKind::quint);
inline constexpr Ease out_quint = detail::ease_out(detail::EaseKind::quint);
inline constexpr Ease in_out_quint = detail::ease_in_out(detail::EaseKind::quint);
inline constexpr Ease in_sine = detail::ease_in(detail::EaseKind::sine);
inline constexpr Ease out_sine = detail::ease_out(detail::EaseKind::sine);
inline constexpr Ease in_out_sine = detail::ease_in_out(detail::EaseKind::sine);
inline constexpr Ease in_expo = detail::ease_in(detail::EaseKind::expo);
inline constexpr Ease out_expo = detail::ease_out(detail::EaseKind::expo);
inline constexpr Ease in_out_expo = detail::ease_in_out(detail::EaseKind::expo);
inline constexpr Ease in_circ = detail::ease_in(detail::EaseKind::circ);
inline constexpr Ease out_circ = detail::ease_out(detail::EaseKind::circ);
inline constexpr Ease in_out_circ = detail::ease_in_out(detail::EaseKind::circ);
inline constexpr Ease in_back = detail::ease_in(detail::EaseKind::back, detail::back_pull);
inline constexpr Ease out_back = detail::ease_out(detail::EaseKind::back, detail::back_pull);
inline constexpr Ease in_out_back =
    detail::ease_in_out(detail::EaseKind::back, detail::back_pull * 1.525f);
inline constexpr Ease in_elastic = detail::ease_in(detail::EaseKind::elastic);
inline constexpr Ease out_elastic = detail::ease_out(detail::EaseKind::elastic);
inline constexpr Ease in_out_elastic = detail::ease_in_out(detail::EaseKind::elastic);
inline constexpr Ease in_bounce = detail::ease_in(detail::EaseKind::bounce);
inline constexpr Ease out_bounce = detail::ease_out(detail::EaseKind::bounce);
inline constexpr Ease in_out_bounce = detail::ease_in_out(detail::EaseKind::bounce);

/// 1 / (1 + e^(5 − 10t)), rescaled to run from 0 to 1.
inline constexpr Ease sigmoid = detail::ease_in(detail::EaseKind::sigmoid);

/// 0 until the very end.
inline constexpr Ease hold = detail::ease_in(detail::EaseKind::hold);

/// tⁿ, for any n above 1. It looks like `expo`, without the jump at the quiet end.
[[nodiscard]] constexpr Ease in_poly(float n = 6) {
  return detail::ease_in(detail::EaseKind::poly, detail::ease_argument(n, 1));
}
[[nodiscard]] constexpr Ease out_poly(float n = 6) {
  return detail::ease_out(detail::EaseKind::poly, detail::ease_argument(n, 1));
}
[[nodiscard]] constexpr Ease in_out_poly(float n = 6) {
  return detail::ease_in_out(detail::EaseKind::poly, detail::ease_argument(n, 1));
}

/// Draws back before it goes: (k + 1)t³ − kt².
[[nodiscard]] constexpr Ease anticipate(float k = detail::back_pull) {
  return detail::ease_in(detail::EaseKind::back, detail::ease_argument(k));
}

/// Goes past the end and returns: the mirror of `anticipate`.
[[nodiscard]] constexpr Ease overshoot(float k = detail::back_pull) {
  return detail::ease_out(detail::EaseKind::back, detail::ease_argument(k));
}

/// Swings past the end and back, dying away at the rate `decay`, which is at least 0.5.
[[nodiscard]] constexpr Ease settle(float decay = 6) {
  return detail::ease_in(detail::EaseKind::settle, detail::ease_argument(decay, 0.5f));
}

/// A spring let go at 0 that has come to rest at 1. `bounce` runs from 0 (none) to just under 1.
[[nodiscard]] constexpr Ease spring(float bounce = 0.3f) {
  return detail::ease_in(detail::EaseKind::spring, detail::ease_argument(bounce, 0, 0.999f));
}

/// As in CSS. `x1` and `x2` run from 0 to 1.
[[nodiscard]] constexpr Ease cubic_bezier(float x1, float y1, float x2, float y2) {
  return detail::EaseData{.kind = detail::EaseKind::bezier,
                          .numbers = {detail::ease_argument(x1, 0, 1), detail::ease_argument(y1),
                                      detail::ease_argument(x2, 0, 1), detail::ease_argument(y2)}};
}

/// Which ends of `steps` have a jump.
enum class Jump { end, start, none, both };

/// As in CSS: `count` level stretches.
[[nodiscard]] constexpr Ease steps(int count, Jump jump = Jump::end) {
  const float levels = detail::ease_argument(static_cast<float>(count), jump == Jump::none ? 2 : 1);
  const float first = jump == Jump::start || jump == Jump::both ? 1 : 0;
  const float last = jump == Jump::end || jump == Jump::both ? 1 : 0;
  return detail::EaseData{.kind = detail::EaseKind::steps,
                          .numbers = {levels, first, levels - 1 + first + last}};
}

}  // namespace ease
}  // namespace anima
