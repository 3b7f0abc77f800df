#pragma once

// One argument of a CSS colour function: a number, a percentage or an angle, written plainly or
// with `calc()`, `min()`, `max()` and `clamp()`. Only `parse_color` calls it.

#include <optional>
#include <string_view>

namespace anima::detail {

struct CssNumber {
  /// An angle is in degrees.
  double value = 0;
  /// The power of each unit: `50%` has one of percent, and `50% / 2%` has none.
  int percent = 0;
  int angle = 0;
};

/// Takes it off the front of `text`, which is in lower case. Arithmetic may give infinity or NaN.
[[nodiscard]] std::optional<CssNumber> take_css_number(std::string_view& text);

}  // namespace anima::detail
