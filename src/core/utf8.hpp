#pragma once

// Checks and counts UTF-8, for packs and for the loader. Text is converted in asset/io/unicode.hpp.

#include <cstddef>
#include <string_view>

namespace anima::detail {

[[nodiscard]] constexpr bool continues_character(char byte) { return (byte & 0xc0) == 0x80; }

[[nodiscard]] std::size_t count_characters(std::string_view utf8);

/// Where `text` stops being UTF-8, or its size. `std::codecvt` cannot do this job: GCC 12's lets
/// surrogates through, and it takes 2.2 KB of a Cortex-M7.
[[nodiscard]] std::size_t valid_utf8_length(std::string_view text);

}  // namespace anima::detail
