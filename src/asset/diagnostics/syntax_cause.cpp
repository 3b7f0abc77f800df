#include "asset/diagnostics/syntax_cause.hpp"

#include <algorithm>
#include <array>

#include "core/text.hpp"

namespace anima::detail {
namespace {

using Found = std::optional<SyntaxCause>;

struct Stray {
  std::string_view text;
  std::string_view message;
  std::string_view hint;
};

constexpr std::string_view curly = "a curly quote is not a TOML quote";
constexpr std::string_view straight = "use straight quotes: \"";
constexpr std::array strays{
    Stray{"“", curly, straight},
    Stray{"”", curly, straight},
    Stray{"„", curly, straight},
    Stray{"‘", curly, straight},
    Stray{"’", curly, straight},
    Stray{"«", curly, straight},
    Stray{"°", "a number cannot have a degree sign", "angles are degrees already: leave out the °"},
    Stray{"º", "a number cannot have a degree sign", "angles are degrees already: leave out the º"},
    Stray{"−", "this is a typographic minus sign", "use a plain hyphen: -"},
    Stray{"–", "this is a dash, not a minus sign", "use a plain hyphen: -"},
    Stray{"<<<<<<<", "this is the marker of a merge conflict", "resolve the conflict"},
    Stray{"=======", "this is the marker of a merge conflict", "resolve the conflict"},
    Stray{">>>>>>>", "this is the marker of a merge conflict", "resolve the conflict"},
    Stray{"```", "this is a Markdown fence, not TOML", "remove the line"},
    Stray{"//", "// does not begin a comment", "use #"},
    Stray{"/*", "/* does not begin a comment", "use #"},
    Stray{";", "TOML has no semicolons", "a comma parts a list, and # begins a comment"},
};

SyntaxCause cause(std::size_t begin, std::size_t size, std::string_view message,
                  std::string_view hint) {
  return {{static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(begin + size)},
          std::string(message),
          std::string(hint)};
}

bool is_hex(char c) { return is_digit(c) || (to_lower(c) >= 'a' && to_lower(c) <= 'f'); }

template <class Test>
std::size_t run_length(std::string_view text, Test test) {
  return static_cast<std::size_t>(std::find_if_not(text.begin(), text.end(), test) - text.begin());
}

/// What stands where a value should begin. `in_list` says that a comma may follow it.
Found bad_value(std::string_view text, std::size_t at, bool in_list) {
  const std::string_view rest = text.substr(at, 256);
  const std::string_view value =
      trim(rest.substr(0, rest.find_first_of(in_list ? ",]}\n#" : "}\n#")));
  if (rest.starts_with('#')) {
    const std::size_t size = 1 + run_length(rest.substr(1), is_hex);
    if (size < 4 || (size < rest.size() && is_letter(rest[size]))) return {};
    return cause(at, size, "a colour needs quotes, since # begins a comment",
                 "write " + in_quotes(rest.substr(0, size)));
  }
  std::string_view after = value;
  if (!take_number(after)) {
    const std::string_view word = value.substr(0, run_length(value, is_letter));
    const bool known = word == "true" || word == "false" || word == "nan" || word == "inf";
    if (known || (word.empty() && !value.starts_with('('))) return {};
    if (word == "yes" || word == "no")
      return cause(at, word.size(), "this is not a TOML value", "write true or false");
    return cause(at, value.size(), "text and expressions need quotes", "write " + in_quotes(value));
  }
  const std::string number(value.substr(0, value.size() - after.size()));
  if (after.size() > 1 && after[0] == ',' && is_digit(after[1])) {
    const std::string fraction(after.substr(1, run_length(after.substr(1), is_digit)));
    return cause(at, number.size() + 1 + fraction.size(), "a number cannot have a decimal comma",
                 "write a point, and nothing between thousands: " + number + '.' + fraction);
  }
  if (const std::size_t point = number.find('.'); point != std::string::npos) {
    const bool bare_before = point == 0 || !is_digit(number[point - 1]);
    if (bare_before || !is_digit(number[point + 1])) {
      std::string mended(number);
      mended.insert(point + (bare_before ? 0 : 1), 1, '0');
      return cause(at, number.size(), "a decimal point needs a digit on each side",
                   "write " + mended);
    }
  }
  after = trim(after);
  if (after.empty() || number + after.front() == "0x") return {};
  if (after.starts_with('%') || is_letter(after.front())) {
    return cause(at, value.size(), "a number cannot have a unit",
                 "times are seconds, angles degrees, and shares run from 0 to 1");
  }
  if (std::string_view("+-*/^").find(after.front()) == std::string_view::npos) return {};
  return cause(at, value.size(), "an expression needs quotes", "write " + in_quotes(value));
}

Found stray_at(std::string_view text, std::size_t at) {
  for (const Stray& stray : strays) {
    if (text.substr(at, stray.text.size()) == stray.text) {
      return cause(at, stray.text.size(), stray.message, stray.hint);
    }
  }
  return {};
}

Found bad_string(std::string_view text, std::size_t at, std::size_t end) {
  if (end - at >= 2 && text[end - 1] == text[at]) return {};
  for (std::size_t inside = at; inside < end; ++inside) {
    if (Found found = stray_at(text, inside); found && found->message == curly) return found;
  }
  return cause(at, end - at, "this text has no closing quote", "");
}

/// Stray characters come first: they explain whatever else is odd in the statement.
Found first_slip(std::string_view text) {
  Found in_value;
  std::string open;
  char before = 0;
  for (std::size_t at = 0; at < text.size();) {
    const char c = text[at];
    if (Found stray = stray_at(text, at)) return stray;
    const bool in_list = open.ends_with('[');
    if (!in_value && !is_space(c) &&
        (before == '=' || (in_list && (before == ',' || before == '[')))) {
      in_value = bad_value(text, at, in_list);
    }
    std::size_t next = at + 1;
    if (c == '"' || c == '\'') {
      next = skip_string(text, at);
      if (Found found = bad_string(text, at, next)) return in_value ? in_value : found;
    }
    if (c == '#') next = std::min(text.find('\n', at), text.size());
    if (c == '[' || c == '{') open += c;
    if ((c == ']' || c == '}') && !open.empty()) open.pop_back();
    if (c == ':' && !in_value && !in_list && before != '=' && !is_digit(before)) {
      in_value = cause(at, 1, "a key and its value are joined by =", "not by a colon");
    }
    if (!is_space(c) && c != '#') before = c;
    at = next;
  }
  return in_value;
}

}  // namespace

std::optional<SyntaxCause> likely_cause(std::string_view text, const Statement& statement) {
  const std::string_view own =
      text.substr(statement.span.begin, statement.span.end - statement.span.begin);
  if (Found found = own.starts_with('[') ? Found() : first_slip(own)) {
    found->span.begin += statement.span.begin;
    found->span.end += statement.span.begin;
    return found;
  }
  if (statement.equals != 0 && trim(own.substr(statement.equals - statement.span.begin)) == "=") {
    return cause(statement.equals, 1, "this key has no value", "");
  }
  if (statement.unclosed == 0) return {};
  return cause(statement.unclosed, 1, "this bracket is never closed", "");
}

bool has_decimal_comma(std::string_view text) {
  for (std::size_t at = 1; at + 1 < text.size(); ++at) {
    if (text[at] == ',' && is_digit(text[at - 1]) && is_digit(text[at + 1])) return true;
  }
  return false;
}

}  // namespace anima::detail
