#pragma once

// A value that is about to be written as TOML, and how it is spelled. `TomlText` puts it in a file.

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "asset/toml/node.hpp"

namespace anima::detail {

/// No line is written longer than this if it can be broken.
inline constexpr std::size_t toml_line_width = 100;

struct TomlValue {
  enum class Kind : std::uint8_t { plain, list, table };

  Kind kind = Kind::plain;
  /// A plain value, spelled as TOML.
  std::string toml{};
  /// A list's elements, or a table's entries.
  std::vector<TomlValue> items{};
  /// Of an entry, unquoted.
  std::string key{};

  [[nodiscard]] bool holds_tables() const {
    return kind == Kind::list && !items.empty() && items.front().kind == Kind::table;
  }
};

/// In double quotes, with escapes.
[[nodiscard]] std::string toml_string(std::string_view text);
/// Bare if TOML allows that.
[[nodiscard]] std::string toml_key(std::string_view key);
[[nodiscard]] inline TomlValue text_value(std::string_view text) {
  return {.toml = toml_string(text)};
}

/// On one line.
[[nodiscard]] std::string inline_toml(const TomlValue& value);

/// A list whose `[` stands after `column` characters of a line that has that `indent`. Several
/// tables get a line each, and other elements that do not fit fill as many lines as they need.
[[nodiscard]] std::string list_toml(const std::vector<std::string>& elements, std::size_t column,
                                    std::string_view indent);

/// `key = value`, with no last line break.
[[nodiscard]] std::string statement_toml(std::string_view spelled_key, const TomlValue& value,
                                         std::string_view indent = {});

/// Whether the tables of a list with that key get `[[headers]]`, as they do in the built-in
/// library.
[[nodiscard]] bool gets_headers(std::string_view key, const TomlValue& value);

/// A table under `[[header]]`, and then the tables inside it, with no last line break.
[[nodiscard]] std::string section_toml(const std::string& header, const TomlValue& table);

/// Whether what is written means `value`, however it is spelled.
[[nodiscard]] bool says(const Node& written, const TomlValue& value);

}  // namespace anima::detail
