#include "core/text.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

#include "core/utf8.hpp"

namespace anima::detail {
namespace {

constexpr std::size_t longest_word = 63;

/// Edits from `a` to `b`, where swapping two neighbours is one and letter case is none.
std::size_t distance(std::string_view a, std::string_view b) {
  std::array<std::array<std::size_t, longest_word + 1>, 3> rows{};
  for (std::size_t j = 0; j <= b.size(); ++j) rows[0][j] = j;
  const auto same = [&](std::size_t i, std::size_t j) { return to_lower(a[i]) == to_lower(b[j]); };
  for (std::size_t i = 1; i <= a.size(); ++i) {
    auto& row = rows[i % 3];
    const auto& above = rows[(i + 2) % 3];
    const auto& two_above = rows[(i + 1) % 3];
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] =
          std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + (same(i - 1, j - 1) ? 0 : 1)});
      if (i > 1 && j > 1 && same(i - 1, j - 2) && same(i - 2, j - 1)) {
        row[j] = std::min(row[j], two_above[j - 2] + 1);
      }
    }
  }
  return rows[a.size() % 3][b.size()];
}

/// Steps over a sign at `at`, and says whether it was a minus.
bool take_sign(std::string_view text, std::size_t& at) {
  if (at >= text.size() || (text[at] != '+' && text[at] != '-')) return false;
  return text[at++] == '-';
}

/// Steps over an exponent such as `e-3` at `at`, and gives its value; 0 if there is none.
std::int64_t take_exponent(std::string_view text, std::size_t& at) {
  if (at >= text.size() || to_lower(text[at]) != 'e') return 0;
  std::size_t next = at + 1;
  const bool negative = take_sign(text, next);
  if (next >= text.size() || !is_digit(text[next])) return 0;
  std::int64_t exponent = 0;
  for (at = next; at < text.size() && is_digit(text[at]); ++at) {
    exponent = std::min<std::int64_t>(exponent * 10 + (text[at] - '0'), 1'000'000'000);
  }
  return negative ? -exponent : exponent;
}

/// Exact up to 10^22, which makes ordinary numbers correctly rounded.
double power_of_ten(std::int64_t exponent) {
  double result = 1;
  for (std::int64_t i = 0; i < std::min<std::int64_t>(exponent, 310); ++i) result *= 10;
  return result;
}

}  // namespace

std::string_view trim(std::string_view text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

std::string to_lower(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = to_lower(c);
  return lower;
}

std::string concatenated(std::initializer_list<std::string_view> pieces) {
  std::string text;
  for (const std::string_view piece : pieces) text += piece;
  return text;
}

std::string in_quotes(std::string_view text) {
  std::size_t kept = std::min<std::size_t>(text.size(), 80);
  while (kept > 0 && kept < text.size() && continues_character(text[kept])) --kept;
  return concatenated({"\"", front(text, kept), kept < text.size() ? "...\"" : "\""});
}

// `std::from_chars` is not used: Emscripten 3.1 has none for doubles, and it takes 20 KB of a
// Cortex-M7. `strtod` takes 16 KB, and follows the locale.
std::optional<double> take_number(std::string_view& text) {
  std::size_t at = 0;
  const bool negative = take_sign(text, at);
  std::uint64_t digits = 0;
  std::int64_t exponent = 0;
  bool any = false;
  bool in_fraction = false;
  for (; at < text.size(); ++at) {
    if (text[at] == '.' && !in_fraction) {
      in_fraction = true;
      continue;
    }
    if (!is_digit(text[at])) break;
    any = true;
    if (digits < 100'000'000'000'000'000) {
      digits = digits * 10 + static_cast<std::uint64_t>(text[at] - '0');
    } else {
      ++exponent;
    }
    if (in_fraction) --exponent;
  }
  if (!any) return std::nullopt;
  exponent += take_exponent(text, at);
  text.remove_prefix(at);
  auto value = static_cast<double>(digits);
  if (digits != 0) {
    value = exponent < 0 ? value / power_of_ten(-exponent) : value * power_of_ten(exponent);
  }
  return negative ? -value : value;
}

std::optional<double> parse_number(std::string_view text) {
  text = trim(text);
  const std::optional<double> value = take_number(text);
  if (!value || !text.empty() || !std::isfinite(*value)) return std::nullopt;
  return value;
}

std::size_t edits(std::string_view word, std::string_view meant) {
  const std::size_t longer = std::max(word.size(), meant.size());
  const std::size_t shorter = std::min(word.size(), meant.size());
  const bool hopeless = longer > longest_word || longer - shorter >= too_many_edits(word);
  const std::size_t count = hopeless ? longer : distance(word, meant);
  return count < longer ? count : too_many_edits(word);
}

std::string_view nearest(std::string_view word, std::span<const std::string_view> candidates) {
  // Two edits turn "time" into "name", and three "position" into "rotation": those are other words.
  const std::size_t most_slips = word.size() < 5 ? 1 : std::max<std::size_t>(2, word.size() / 3);
  std::string_view best;
  std::size_t least = most_slips + 1;
  for (const std::string_view candidate : candidates) {
    const std::size_t count = edits(word, candidate);
    if (count < least && count < too_many_edits(word)) {
      least = count;
      best = candidate;
    }
  }
  return best;
}

}  // namespace anima::detail
