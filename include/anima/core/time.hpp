#pragma once

// The one type of time, which tweens, players and the mixer all take. It counts whole ticks, so
// steps add up exactly however long a game runs.

#include <chrono>
#include <compare>
#include <cstdint>
#include <type_traits>

namespace anima {

class Time;

/// A float is read as the simple fraction that it stands for, so sixty steps of
/// `seconds(1.f / 60)` make one second. NaN is zero; infinity saturates.
[[nodiscard]] Time seconds(double count);

/// `count` frames at `hz` a second; it may be fractional. A rate that is not positive gives zero.
[[nodiscard]] constexpr Time frames(double count, double hz = 60);

/// An instant or a length of time, as a whole number of ticks. Arithmetic saturates.
///
/// It comes from a `std::chrono` duration, `seconds()` or `frames()`, never from a bare number.
/// What falls between two ticks rounds away from zero, so a duration that is a whole number of
/// steps ends on that step at any rate.
class Time {
 public:
  /// Divides evenly by milliseconds and by the usual frame and sample rates.
  static constexpr std::int64_t ticks_per_second = 705'600'000;

  constexpr Time() = default;

  template <class Rep, class Period>
  constexpr Time(std::chrono::duration<Rep, Period> length) {
    constexpr std::int64_t scaled = Period::num * ticks_per_second;
    if constexpr (std::is_integral_v<Rep> && scaled % Period::den == 0) {
      constexpr std::int64_t each = scaled / Period::den;
      const auto count = static_cast<double>(length.count());
      constexpr std::int64_t most = limit / each;
      ticks_ = count > static_cast<double>(most)    ? limit
               : count < -static_cast<double>(most) ? -limit
                                                    : clamp(std::int64_t(length.count()) * each);
    } else if constexpr (std::is_integral_v<Rep>) {
      ticks_ = round_out(static_cast<double>(length.count()) * scaled / Period::den);
    } else {
      *this = anima::seconds(static_cast<double>(length.count()) * Period::num / Period::den);
    }
  }

  [[nodiscard]] static constexpr Time from_ticks(std::int64_t ticks) {
    Time time;
    time.ticks_ = clamp(ticks);
    return time;
  }

  /// About two hundred years. Endless things report it as their duration.
  [[nodiscard]] static constexpr Time(max)() { return from_ticks(limit); }

  [[nodiscard]] constexpr std::int64_t ticks() const { return ticks_; }
  [[nodiscard]] constexpr double seconds() const {
    return static_cast<double>(ticks_) / ticks_per_second;
  }

  friend constexpr auto operator<=>(Time, Time) = default;
  friend constexpr Time operator+(Time a, Time b) { return from_ticks(a.ticks_ + b.ticks_); }
  friend constexpr Time operator-(Time a, Time b) { return from_ticks(a.ticks_ - b.ticks_); }
  friend constexpr Time operator-(Time a) { return from_ticks(-a.ticks_); }
  constexpr Time& operator+=(Time other) { return *this = *this + other; }
  constexpr Time& operator-=(Time other) { return *this = *this - other; }

  /// A factor of NaN gives zero.
  friend Time operator*(Time time, double factor);
  friend Time operator*(double factor, Time time) { return time * factor; }

 private:
  static constexpr std::int64_t limit = (std::int64_t{1} << 62) - 1;

  static constexpr std::int64_t clamp(std::int64_t ticks) {
    return ticks > limit ? limit : ticks < -limit ? -limit : ticks;
  }

  static constexpr std::int64_t round_out(double ticks) {
    constexpr auto most = static_cast<double>(limit);
    if (!(ticks > -most && ticks < most)) return ticks > 0 ? limit : ticks < 0 ? -limit : 0;
    const auto whole = static_cast<std::int64_t>(ticks);
    const double rest = ticks - static_cast<double>(whole);
    // What is left over below a thousandth of a tick is the noise of a double, not a remainder.
    return whole + (rest > 1e-3 ? 1 : rest < -1e-3 ? -1 : 0);
  }

  friend constexpr Time frames(double count, double hz);
  friend Time seconds(double count);

  std::int64_t ticks_ = 0;
};

constexpr Time frames(double count, double hz) {
  if (!(hz > 0)) return {};
  return Time::from_ticks(Time::round_out(count * Time::ticks_per_second / hz));
}

}  // namespace anima
