#include "asset/toml/sections.hpp"

#include <algorithm>

#include "asset/io/unicode.hpp"
#include "asset/toml/statements.hpp"

namespace anima::detail {
namespace {

/// Few enough that searching a section's dotted keys costs less than parsing them.
constexpr int most_statements = 256;

constexpr char32_t stand_in_plane = 0xd0000;

/// What `is_non_ascii_horizontal_whitespace` calls unreachable, in toml++ 3.3 and 3.4.
bool needs_stand_in(char32_t c) {
  return (c > 0xa0 && c < 0x49a) || (c >= 0x2c5e && c < 0x3058 && c != 0x3000) ||
         (c >= 0xfb26 && c < 0xfeff);
}

}  // namespace

std::vector<Section> split_into_sections(std::string_view text) {
  std::vector<Section> sections{{.text = text}};
  const auto cut = [&](std::size_t at, bool has_header) {
    Section& last = sections.back();
    last.text.remove_suffix(text.size() - at);
    const auto lines = static_cast<std::uint32_t>(std::ranges::count(last.text, '\n'));
    sections.push_back({text.substr(at), last.lines_before + lines, has_header});
  };
  std::size_t line_start = 0;
  std::size_t depth = 0;
  int statements = 0;
  bool in_statement = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (c == '"' || c == '\'') {
      at = skip_string(text, at) - 1;
    } else if (c == '#') {
      at = std::min(text.find('\n', at), text.size()) - 1;
    } else if (c == '\n' && depth == 0) {
      line_start = at + 1;
      in_statement = false;
    } else if (!in_statement && (c == '[' || c == '=')) {
      in_statement = true;
      if (c == '[' || ++statements > most_statements) {
        cut(line_start, c == '[');
        statements = 0;
      }
    }
    if (c == '[' || c == '{') ++depth;
    if ((c == ']' || c == '}') && depth > 0) --depth;
  }
  return sections;
}

std::string with_stand_ins(std::string_view text) {
  if (std::ranges::all_of(text, [](char c) { return (c & 0x80) == 0; })) return std::string(text);
  std::u32string characters = utf32_of(text);
  for (char32_t& c : characters) c += needs_stand_in(c) ? stand_in_plane : 0;
  return utf8_of(characters);
}

std::string without_stand_ins(std::string_view text) {
  // In UTF-8 every stand-in begins with this byte.
  if (text.find('\xf3') == std::string_view::npos) return std::string(text);
  std::u32string characters = utf32_of(text);
  for (char32_t& c : characters) c -= needs_stand_in(c - stand_in_plane) ? stand_in_plane : 0;
  return utf8_of(characters);
}

}  // namespace anima::detail
