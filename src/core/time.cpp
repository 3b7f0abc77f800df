#include <anima/core/time.hpp>

#include <cmath>

namespace anima {
namespace {

struct Fraction {
  double top;
  double bottom;
};

/// The first convergent of `value`'s continued fraction that lies within `slack` of it, if its
/// denominator could be a frame rate; failing that whole milliseconds, or else `value` over one.
Fraction simplest_near(double value, double slack) {
  constexpr double largest_bottom = 500;
  Fraction before{1, 0};
  Fraction now{std::floor(value), 1};
  double rest = value - now.top;
  while (now.bottom <= largest_bottom) {
    if (std::abs(now.top - value * now.bottom) <= slack * now.bottom) return now;
    const double inverse = 1 / rest;
    const double whole = std::floor(inverse);
    rest = inverse - whole;
    const Fraction next{whole * now.top + before.top, whole * now.bottom + before.bottom};
    before = now;
    now = next;
  }
  const double milliseconds = std::round(value * 1000);
  if (std::abs(milliseconds - value * 1000) <= slack * 1000) return {milliseconds, 1000};
  return {value, 1};
}

}  // namespace

Time seconds(double count) {
  const double size = std::abs(count);
  if (!(size > 0 && size < 1e7)) return frames(count, 1);
  // A value that a float can hold may have been one, and then carries a float's rounding: twice
  // over when it was computed, as in n * (1.f / 60).
  const bool was_float = static_cast<double>(static_cast<float>(size)) == size;
  const Fraction meant = simplest_near(size, size * (was_float ? 0x1p-23 : 0x1p-49));
  return frames(std::copysign(meant.top, count), meant.bottom);
}

Time operator*(Time time, double factor) {
  if (factor == 1) return time;
  return Time::from_ticks(Time::round_out(static_cast<double>(time.ticks_) * factor));
}

}  // namespace anima
