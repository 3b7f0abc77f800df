#pragma once

// Changes values in a TOML file's text and leaves every other byte as it was: comments, spacing and
// line endings. It takes the places that a load or a `ParsedToml` found, and gives text to load.
//
//     TomlEditor editor{*part.file};
//     editor.set(part, "x", "0.5");
//     std::string bytes = part.file->encode(editor.text());

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "asset/toml/node.hpp"

namespace anima::detail {

/// Whether `value` is one stretch of text that another can replace. A table with a header, or one
/// made of dotted keys, is not.
[[nodiscard]] bool is_inline_value(Origin value);

/// Whether a key can be added to `table`: it has a header or braces.
[[nodiscard]] bool takes_keys(Origin table);

/// Where the last line of a `[header]` table's own keys ends, before any table under it.
[[nodiscard]] std::uint32_t end_of_keys(Origin table);

/// Gathers changes to one file. Every origin given to it is a place in the file as it was.
class TomlEditor {
 public:
  explicit TomlEditor(const SourceFile& file) : file_(file) {}

  /// Puts `toml` in the place of a value. False, with nothing changed, unless `is_inline_value`.
  /// It overrides any change inside that value.
  bool replace(Origin value, std::string toml);

  /// Replaces the value of `key`, which is spelled as TOML, or else adds the key after the table's
  /// last one, with that one's indentation. False, with nothing changed, if neither can be done.
  bool set(Origin table, std::string_view key, std::string toml);

  /// The file's text with the changes made.
  [[nodiscard]] std::string text() const;

 private:
  struct NewKey {
    std::string key;
    std::string toml;
  };
  struct Splice {
    Span span;
    std::string text;
  };

  [[nodiscard]] Splice insertion(Origin table, const std::vector<NewKey>& keys) const;

  const SourceFile& file_;
  std::map<const Node*, std::string> replaced_;
  /// By table, in the order in which they were set.
  std::map<const Node*, std::vector<NewKey>> added_;
};

}  // namespace anima::detail
