#include "shape/text/lines.hpp"

#include "core/text.hpp"
#include "core/utf8.hpp"

namespace anima::detail {
namespace {

/// Chinese and Japanese, which are written without spaces.
bool is_ideographic(char32_t c) {
  return (c >= 0x2e80 && c <= 0x9fff) || (c >= 0xff01 && c <= 0xff60) ||
         (c >= 0x20000 && c <= 0x3ffff);
}

}  // namespace

char32_t next_character(std::string_view text, std::size_t& at) {
  text.remove_prefix(at++);
  const auto lead = static_cast<unsigned char>(text.front());
  if (lead < 0x80) return lead;
  const std::size_t size = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
  if (valid_utf8_length(front(text, size)) != size) return 0xfffd;
  char32_t character = lead & (0x7fU >> size);
  for (std::size_t i = 1; i < size; ++i) character = character << 6U | (text[i] & 0x3fU);
  at += size - 1;
  return character;
}

bool is_invisible(char32_t c) {
  if (c < 0xad) return c == '\r';
  return c == 0xad || (c >= 0x200b && c <= 0x200f) || c == 0x2060 || (c >= 0xfe00 && c <= 0xfe0f) ||
         c == 0xfeff;
}

bool may_wrap(char32_t before, char32_t after) {
  if (is_blank(before)) return true;
  // A minus sign stays with its number.
  if (before == '-') return after < '0' || after > '9';
  if (!is_ideographic(before) && !is_ideographic(after)) return false;
  constexpr std::u32string_view openers = U"([（「『【〈《";
  constexpr std::u32string_view closers = U")],.!?:;）」』】〉》、。，．！？：；ー";
  return openers.find(before) == openers.npos && closers.find(after) == closers.npos;
}

}  // namespace anima::detail
