#include <anima/core/constants.hpp>
#include <anima/ease/ease.hpp>

#include <algorithm>
#include <cmath>

#include "core/maths.hpp"
#include "ease/curves.hpp"
#include "ease/penner.hpp"

namespace anima {
namespace detail {
namespace {

/// The sine of an angle in whole turns. The C library's costs a small device 4 KB of code.
float sine_of_turns(float turns) {
  float near = turns - std::floor(turns + 0.5f);
  if (std::abs(near) > 0.25f) near = std::copysign(0.5f, near) - near;
  const float angle = near * tau;
  const float square = angle * angle;
  float series = 1;
  for (const float pair : {156.f, 110.f, 72.f, 42.f, 20.f, 6.f}) {
    series = 1 - series * square * (1 / pair);
  }
  return angle * series;
}

struct FloatMaths {
  static float sine(float turns) { return sine_of_turns(turns); }
  static float power_of_two(float x) { return two_to_the(x); }
  static float root(float x) { return std::sqrt(x); }
};

/// Newton's method finds where the curve's x is `t`; halving takes over when it leaves the bracket.
float bezier(const float* points, float t) {
  const auto cubic = [](double first, double second, double s) {
    return s * (3 * (1 - s) * ((1 - s) * first + s * second) + s * s);
  };
  const double x1 = points[0];
  const double x2 = points[2];
  double low = 0;
  double high = 1;
  double s = t;
  for (int round = 0; round < 48; ++round) {
    const double miss = cubic(x1, x2, s) - t;
    const double slope = 3 * ((1 - s) * ((1 - s) * x1 + 2 * s * (x2 - x1)) + s * s * (1 - x2));
    if (std::abs(miss) <= 1e-8 * slope) break;
    (miss < 0 ? low : high) = s;
    s = slope > 0 ? s - miss / slope : low;
    if (!(s > low && s < high)) s = (low + high) / 2;
  }
  return static_cast<float>(cubic(points[1], points[3], s));
}

/// Beyond its first and last stops the line runs straight on.
float between_stops(std::span<const float> stops, float t) {
  std::size_t low = 0;
  for (std::size_t high = stops.size() / 2 - 1; high - low > 1;) {
    const std::size_t middle = (low + high) / 2;
    (stops[2 * middle] <= t ? low : high) = middle;
  }
  const float* pair = &stops[2 * low];
  if (pair[0] == pair[2]) return pair[3];
  // Far beyond two stops that all but touch, the share would overflow.
  const float share = std::clamp((t - pair[0]) / (pair[2] - pair[0]), -1e30f, 1e30f);
  return pair[1] + (pair[3] - pair[1]) * share;
}

/// A kind's curve in its `in` mode.
float shape(const EaseData& data, float t) {
  const float* numbers = data.numbers;
  switch (data.kind) {
    case EaseKind::poly:
      return two_to_the(numbers[0] * log_two(t));
    case EaseKind::settle:
      return 1 - e_to_the(-numbers[0] * t) * sine_of_turns(1.5f * t + 0.25f) -
             t * e_to_the(-numbers[0]);
    case EaseKind::sigmoid:
      return std::clamp((1 / (1 + e_to_the(5 - 10 * t)) - sigmoid_floor) / (1 - 2 * sigmoid_floor),
                        0.f, 1.f);
    case EaseKind::hold:
      return 0;
    case EaseKind::spring: {
      const float frequency = spring_frequency(numbers[0]);
      return spring_response(frequency, t) / spring_response(frequency, 1);
    }
    case EaseKind::bezier:
      return bezier(numbers, t);
    case EaseKind::steps:
      return (std::min(std::floor(t * numbers[0] * step_nudge), numbers[0] - 1) + numbers[1]) /
             numbers[2];
    case EaseKind::stops:
    case EaseKind::borrowed_stops:
      return between_stops(stops_of(data), t);
    case EaseKind::function:
      return data.wrapped.call(data.wrapped.function, t);
    default:
      return penner_in<FloatMaths>(data, t);
  }
}

bool stops_reverse(std::span<const float> stops) {
  float level = between_stops(stops, 0);
  if (level < 0) return true;
  for (std::size_t i = 0; i < stops.size(); i += 2) {
    if (stops[i] <= 0) continue;
    const float next = stops[i] > 1 ? between_stops(stops, 1) : stops[i + 1];
    if (next < level) return true;
    level = next;
    if (stops[i] >= 1) return level > 1;
  }
  const float last = between_stops(stops, 1);
  return last < level || last > 1;
}

bool samples_reverse(const Ease& ease) {
  constexpr int samples = 256;
  float highest = 0;
  for (int i = 1; i <= samples; ++i) {
    const float value = ease(static_cast<float>(i) / samples);
    if (value < highest - 1e-6f) return true;
    highest = std::max(highest, value);
  }
  return false;
}

}  // namespace

float spring_response(float frequency, float t) {
  const float turns = frequency * t / tau;
  const float swing =
      sine_of_turns(turns + 0.25f) + spring_decay / frequency * sine_of_turns(turns);
  return 1 - e_to_the(-spring_decay * t) * swing;
}

}  // namespace detail

using detail::EaseKind;
using detail::EaseMode;

float Ease::operator()(float t) const {
  if (!(t > 0)) return 0;
  if (t >= 1) return 1;
  const bool joined = data_.mode == EaseMode::in_out;
  const bool mirrored = joined ? t >= 0.5f : data_.mode == EaseMode::out;
  const float span = joined ? 2 : 1;
  const float part = detail::shape(data_, (mirrored ? 1 - t : t) * span) * (joined ? 0.5f : 1);
  if (!std::isfinite(part)) return t;
  return mirrored ? 1 - part : part;
}

bool Ease::reverses() const {
  const float* numbers = data_.numbers;
  switch (data_.kind) {
    case EaseKind::back:
      return numbers[0] > 0 || numbers[0] < -3;
    case EaseKind::elastic:
    case EaseKind::bounce:
    case EaseKind::settle:
      return true;
    case EaseKind::spring:
      return detail::spring_frequency(numbers[0]) > pi;
    case EaseKind::bezier:
      // The slope is a quadratic whose control values are y1, y2 − y1 and 1 − y2.
      return numbers[1] < 0 || numbers[3] > 1 ||
             numbers[1] - numbers[3] > std::sqrt(numbers[1] * (1 - numbers[3]));
    case EaseKind::stops:
    case EaseKind::borrowed_stops:
      return detail::stops_reverse(detail::stops_of(data_));
    case EaseKind::function:
      return detail::samples_reverse(*this);
    default:
      return false;
  }
}

bool operator==(const Ease& a, const Ease& b) {
  const detail::EaseData& x = a.data_;
  const detail::EaseData& y = b.data_;
  if (x.kind != y.kind || x.mode != y.mode || x.stop_count != y.stop_count) return false;
  if (x.kind == EaseKind::borrowed_stops) return x.borrowed == y.borrowed;
  if (x.kind == EaseKind::function) {
    return x.wrapped.call == y.wrapped.call &&
           std::memcmp(x.wrapped.function, y.wrapped.function, sizeof x.wrapped.function) == 0;
  }
  return std::equal(x.numbers, x.numbers + std::max<std::size_t>(4, 2 * x.stop_count), y.numbers);
}

}  // namespace anima
