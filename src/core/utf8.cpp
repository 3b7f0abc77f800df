#include "core/utf8.hpp"

#include <algorithm>

namespace anima::detail {

std::size_t count_characters(std::string_view utf8) {
  return utf8.size() - std::count_if(utf8.begin(), utf8.end(), continues_character);
}

std::size_t valid_utf8_length(std::string_view text) {
  for (std::size_t at = 0; at < text.size();) {
    const auto lead = static_cast<unsigned char>(text[at]);
    const std::size_t size = lead < 0x80 ? 1 : lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
    if (size > 1 && (lead < 0xc2 || lead > 0xf4 || size > text.size() - at)) return at;
    // After four of the leads the second byte has a narrower range. That rules out overlong forms,
    // surrogates and what lies past U+10FFFF.
    unsigned low = lead == 0xe0 ? 0xa0 : lead == 0xf0 ? 0x90 : 0x80;
    unsigned high = lead == 0xed ? 0x9f : lead == 0xf4 ? 0x8f : 0xbf;
    for (std::size_t next = 1; next < size; ++next, low = 0x80, high = 0xbf) {
      const auto byte = static_cast<unsigned char>(text[at + next]);
      if (byte < low || byte > high) return at;
    }
    at += size;
  }
  return text.size();
}

}  // namespace anima::detail
