#pragma once

// Every value that moves is a few numbers. This takes a value apart and puts it together again.

#include <anima/core/color.hpp>
#include <anima/motion/tweenable.hpp>

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <limits>
#include <type_traits>

namespace anima::detail::motion {

template <class T>
concept Arithmetic = std::is_arithmetic_v<T> && !std::is_same_v<T, bool> && sizeof(T) <= 8;

template <class T>
concept HasFields = requires(T& value) { Tweenable<T>::fields(value); };

template <class T>
concept CanTween =
    !std::is_const_v<T> && (Arithmetic<T> || std::is_same_v<T, Color> || HasFields<T>);

/// Callers branch on this, so that its message is the only error.
template <class T>
constexpr bool check_tweenable() {
  // Asserting a plain bool spares the reader the compiler's notes on the concept.
  constexpr bool can = CanTween<T>;
  static_assert(can,
                "this type cannot be tweened: use a number, Vec2 or Color that is not const, or "
                "specialise anima::Tweenable for it");
  return can;
}

/// The type of a distance or a speed, which may be negative or a fraction whatever `T` is.
template <class T>
using Amount = std::conditional_t<std::is_integral_v<T>, double, T>;

/// Rounds and clamps. NaN gives the lowest value.
template <Arithmetic T>
T nearest_number(double value) {
  using Limits = std::numeric_limits<T>;
  if constexpr (std::is_integral_v<T>) value = std::floor(value + 0.5);
  if (!(value > static_cast<double>(Limits::lowest()))) return Limits::lowest();
  return value < static_cast<double>((Limits::max)()) ? static_cast<T>(value) : (Limits::max)();
}

/// Exact at 0 and 1.
inline double mix_numbers(double from, double to, double t) {
  if (from == to) return from;
  return from * (1 - t) + to * t;
}

inline constexpr int color_channels = 4;

/// Turns red, green, blue and alpha into Oklab weighted by alpha, in place.
void enter_oklab(double* channels);
/// One of red, green, blue and alpha, from the four numbers that `enter_oklab` gives.
double leave_oklab(const double* lab, int channel);

/// How the engine reads and writes a number whose type it does not know.
struct NumberType {
  std::uint8_t size = 0;
  bool is_float = false;
  bool is_whole = false;
  /// Both are null for a value that can only be set.
  double (*read)(const void* number) = nullptr;
  void (*write)(double value, void* number) = nullptr;
  /// For a colour's channels, which are mixed together.
  void (*enter)(double* channels) = nullptr;
  double (*leave)(const double* mixed, int channel) = nullptr;
};

template <Arithmetic T>
double read_number(const void* number) {
  T value;
  std::memcpy(&value, number, sizeof value);
  return static_cast<double>(value);
}

template <Arithmetic T>
void write_number(double value, void* number) {
  const T nearest = nearest_number<T>(value);
  std::memcpy(number, &nearest, sizeof nearest);
}

template <class T>
inline constexpr NumberType number_type{sizeof(T)};
template <Arithmetic T>
inline constexpr NumberType number_type<T>{sizeof(T), std::is_same_v<T, float>,
                                           std::is_integral_v<T>, read_number<T>, write_number<T>};
inline constexpr NumberType channel_type{
    sizeof(float), false, false, read_number<float>, write_number<float>, enter_oklab, leave_oklab};

/// Calls `visit(number, type)` on each number of `value`.
template <class T, class Visit>
void for_each_number(T& value, const Visit& visit) {
  if constexpr (HasFields<T>) {
    std::apply(
        [&](auto&... field) {
          (check_tweenable<std::remove_reference_t<decltype(field)>>(), ...);
          (for_each_number(field, visit), ...);
        },
        Tweenable<T>::fields(value));
  } else if constexpr (std::is_same_v<T, Color>) {
    for (float* channel : {&value.r, &value.g, &value.b, &value.a}) visit(*channel, channel_type);
  } else {
    visit(value, number_type<T>);
  }
}

template <class T>
inline constexpr std::size_t number_count = std::is_same_v<T, Color> ? color_channels : 1;
template <class... Fields>
inline constexpr std::size_t number_count<std::tuple<Fields&...>> = (number_count<Fields> + ...);
template <HasFields T>
inline constexpr std::size_t number_count<T> =
    number_count<decltype(Tweenable<T>::fields(std::declval<T&>()))>;

/// A value's numbers, in the space in which they are mixed.
template <class T>
using Point = std::array<double, number_count<T>>;

template <class T>
Point<T> point_of(T value) {
  Point<T> point{};
  double* next = point.data();
  int channel = 0;
  for_each_number(value, [&](auto& number, const NumberType& type) {
    *next++ = type.read(&number);
    if (type.enter != nullptr && ++channel % color_channels == 0) type.enter(next - color_channels);
  });
  return point;
}

/// Members that do not move come from `value`.
template <class T>
T value_at(const Point<T>& point, T value) {
  const double* next = point.data();
  int channels = 0;
  for_each_number(value, [&](auto& number, const NumberType& type) {
    const int channel = type.leave != nullptr ? channels++ % color_channels : 0;
    type.write(type.leave != nullptr ? type.leave(next - channel, channel) : *next, &number);
    ++next;
  });
  return value;
}

/// The same for a rate of change, which stays in the space in which it is mixed.
template <class T>
Amount<T> amount_at(const Point<T>& point, const T& like) {
  auto amount = static_cast<Amount<T>>(like);
  const double* next = point.data();
  for_each_number(amount, [&](auto& number, const NumberType& as) { as.write(*next++, &number); });
  return amount;
}

template <class T>
Point<T> point_of_amount(Amount<T> amount) {
  Point<T> point{};
  double* next = point.data();
  for_each_number(amount, [&](auto& number, const NumberType& as) { *next++ = as.read(&number); });
  return point;
}

template <std::size_t count>
bool all_finite(const std::array<double, count>& point) {
  bool finite = true;
  for (const double number : point) finite = finite && std::isfinite(number);
  return finite;
}

}  // namespace anima::detail::motion
