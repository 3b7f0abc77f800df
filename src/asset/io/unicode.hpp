#pragma once

// Converts text between UTF-8, which all of Anima uses, and UTF-16 or UTF-32, with `std::codecvt`.

#include <string>
#include <string_view>

namespace anima::detail {

/// A byte that is not UTF-8 becomes U+FFFD.
[[nodiscard]] std::u16string utf16_of(std::string_view utf8);
[[nodiscard]] std::u32string utf32_of(std::string_view utf8);

/// Half a surrogate pair becomes a byte that is not UTF-8, which the loader reports in its place.
[[nodiscard]] std::string utf8_of(std::u16string_view units);
[[nodiscard]] std::string utf8_of(std::u32string_view characters);

}  // namespace anima::detail
