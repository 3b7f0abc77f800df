#pragma once

// Reading words and numbers the same way in every locale and on every target.

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace anima::detail {

[[nodiscard]] constexpr bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
[[nodiscard]] constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
[[nodiscard]] constexpr char to_lower(char c) {
  return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}

/// Up to `count` bytes off the front. Unlike `substr`, it brings in no code that throws.
[[nodiscard]] constexpr std::string_view front(std::string_view text, std::size_t count) {
  if (count < text.size()) text.remove_suffix(text.size() - count);
  return text;
}

[[nodiscard]] std::string_view trim(std::string_view text);

/// ASCII letters only.
[[nodiscard]] std::string to_lower(std::string_view text);

/// For a message: it takes less code than a row of `+`.
[[nodiscard]] std::string concatenated(std::initializer_list<std::string_view> pieces);

/// `text` in double quotes, for a message; a long one is cut short.
[[nodiscard]] std::string in_quotes(std::string_view text);

/// Takes a decimal number (`-1`, `.5`, `2.`, `1e-3`) off the front of `text`, which is left as it
/// was if there is none. One too large for a double comes back infinite.
[[nodiscard]] std::optional<double> take_number(std::string_view& text);

/// The whole of `text`, spaces around it aside, as a finite number.
[[nodiscard]] std::optional<double> parse_number(std::string_view text);

/// The edit distance from `word` to `meant`, where swapping two neighbours is one edit and letter
/// case is none. Words that share nothing give `too_many_edits(word)`.
[[nodiscard]] std::size_t edits(std::string_view word, std::string_view meant);
/// The least distance at which a word is no longer taken for a typing error.
[[nodiscard]] constexpr std::size_t too_many_edits(std::string_view word) {
  return word.size() / 3 + 2;
}

/// The candidate that `word` is most likely a slip for, or nothing if none is close.
[[nodiscard]] std::string_view nearest(std::string_view word,
                                       std::span<const std::string_view> candidates);

}  // namespace anima::detail
