#pragma once

// Numbers and people's words, as they go into a file or a message.

#include <anima/core/color.hpp>

#include <cstdint>
#include <string>
#include <string_view>

namespace anima::exports {

/// Rounded to at most `places` decimals, with no trailing zeros, exponent or minus zero.
[[nodiscard]] std::string decimal(double value, int places);

/// With commas between the thousands.
[[nodiscard]] std::string grouped(std::int64_t count);

/// `#rrggbb`; alpha is left out.
[[nodiscard]] std::string hex_color(Color color);

/// Takes one character off the front of UTF-8 `text`; a stray byte gives U+FFFD.
[[nodiscard]] char32_t take_character(std::string_view& text);

/// Safe as XML text or an attribute's value. What XML cannot hold becomes U+FFFD.
[[nodiscard]] std::string xml_text(std::string_view text);

}  // namespace anima::exports
