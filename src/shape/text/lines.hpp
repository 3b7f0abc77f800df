#pragma once

// Cuts UTF-8 into lines and places them. Text that is shaped at load and text that a game sets both
// come through here, and so wrap and align alike.

#include <anima/shape/text.hpp>

#include <cstddef>
#include <string_view>

namespace anima::detail {

/// Decodes the character at `at`, and moves `at` past it. A byte that is not UTF-8 gives U+FFFD.
[[nodiscard]] char32_t next_character(std::string_view text, std::size_t& at);

/// A space or a tab: a line may wrap there.
[[nodiscard]] constexpr bool is_blank(char32_t c) { return c == ' ' || c == '\t'; }
/// It takes no room and leaves no mark, as a carriage return, a joiner or a byte-order mark.
[[nodiscard]] bool is_invisible(char32_t c);
/// Whether a line may wrap between these two, of which the second is not blank.
[[nodiscard]] bool may_wrap(char32_t before, char32_t after);

struct Line {
  /// Without the line break, or the blanks at which it wrapped.
  std::string_view text;
  /// Where the next line begins; past the end if there is none.
  std::size_t next = 0;
};

/// The line of `text` that begins at `begin`. It wraps to stay within `limit` if that is above
/// zero, inside a word if it must. `step(at, before, character)` is how much longer the character
/// at that byte makes the line; `before` is the visible one before it on the line, or 0.
template <class Step>
[[nodiscard]] Line line_from(std::string_view text, std::size_t begin, float limit, Step step) {
  const auto up_to = [&](std::size_t end) {
    return std::string_view{text.data() + begin, end - begin};
  };
  Line wrapped;
  std::size_t word_end = begin;
  char32_t before = 0;
  float width = 0;
  for (std::size_t at = begin, next = begin; at < text.size(); at = next) {
    const char32_t character = next_character(text, next);
    if (character == '\n') return {up_to(at), next};
    if (!(limit > 0) || is_invisible(character)) continue;
    const float added = step(at, before, character);
    width += added;
    if (!is_blank(character)) {
      if (word_end > begin && may_wrap(before, character)) wrapped = {up_to(word_end), at};
      // The slack lets a text fit the width that it was measured to have.
      if (width > limit * 1.00001f && added > 0 && word_end > begin) {
        return wrapped.next > 0 ? wrapped : Line{up_to(at), at};
      }
      word_end = next;
    }
    before = character;
  }
  return {up_to(text.size()), text.size() + 1};
}

/// The width to wrap at, in ems.
[[nodiscard]] inline float wrap_limit(const TextStyle& style) {
  return style.size > 0 ? style.width / style.size : 0;
}

/// Where a line of that width and number begins, in ems.
[[nodiscard]] inline Vec2 line_start(const TextStyle& style, float width, std::size_t number) {
  const float before = style.align == TextAlign::left    ? 0
                       : style.align == TextAlign::right ? 1
                                                         : .5f;
  return {0 - before * width, static_cast<float>(number) * style.line_height};
}

}  // namespace anima::detail
