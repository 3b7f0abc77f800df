#pragma once

// For games that come from PICO-8.

#include <anima/core/result.hpp>

#include <cstddef>
#include <limits>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>

namespace anima::detail {

/// Hands out a text's fields in turn, and keeps the first fault.
class Fields {
 public:
  Fields(std::string_view text, std::string_view separator) : rest_(text), separator_(separator) {}

  template <class T>
  T next() {
    using Limits = std::numeric_limits<T>;
    if constexpr (std::is_same_v<T, bool>) {
      return flag();
    } else if constexpr (std::is_arithmetic_v<T>) {
      return static_cast<T>(number(static_cast<double>(Limits::lowest()),
                                   static_cast<double>((Limits::max)()), Limits::is_integer));
    } else {
      static_assert(std::is_constructible_v<T, std::string_view>,
                    "split reads numbers, bool, std::string_view and std::string");
      return T(text());
    }
  }

  Result<void> finish();

 private:
  std::string_view text();
  double number(double low, double high, bool whole);
  bool flag();
  void fail(std::string_view field, std::string_view cause);

  std::string_view rest_;
  std::string_view separator_;
  int taken_ = 0;
  bool ended_ = false;
  std::string fault_;
};

}  // namespace anima::detail

namespace anima::pico8 {

inline constexpr int int_max = 32767;

/// In turns, with the sine inverted: `sin(0.25)` is -1. `tan` is `sin / cos`.
[[nodiscard]] float sin(float turns);
[[nodiscard]] float cos(float turns);
[[nodiscard]] float tan(float turns);

/// `auto [count, size, name] = *split<int, float, std::string_view>("1,2.5,red");`
///
/// A field that is missing, left over or not of its type gives an error that names it. With an
/// empty separator each character is a field.
template <class... Types>
[[nodiscard]] Result<std::tuple<Types...>> split(std::string_view text,
                                                 std::string_view separator = ",") {
  detail::Fields fields(text, separator);
  std::tuple<Types...> values{fields.next<Types>()...};
  if (const Result<void> read = fields.finish(); !read) return read.error();
  return values;
}

template <class... Types>
[[nodiscard]] Result<std::tuple<Types...>> split(std::string_view text, char separator) {
  return split<Types...>(text, std::string_view(&separator, 1));
}

}  // namespace anima::pico8
