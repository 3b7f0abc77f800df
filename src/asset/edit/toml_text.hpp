#pragma once

// Adds, changes, moves and removes anything in one file's TOML, and leaves every other byte as it
// was. What it writes is laid out like its neighbours, or else like the built-in library.
//
//     TomlText text{source};
//     text.set({"figure", 0, "part", TomlStep::named("wing"), "x"}, {.toml = "0.5"});

#include <anima/core/result.hpp>

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "asset/edit/parsed_toml.hpp"
#include "asset/edit/toml_layout.hpp"

namespace anima::detail {

/// Each change ends the life of the origins that it has given.
class TomlText {
 public:
  explicit TomlText(std::string text = {}) : text_(std::move(text)) {}

  [[nodiscard]] const std::string& text() const { return text_; }
  /// Empty if there is no such place, or the text has a syntax error.
  [[nodiscard]] Origin find(const TomlPath& path = {}) { return trail(path).target; }

  /// Makes the tables on the way if need be. Of a list, only the elements that differ are written.
  Result<void> set(const TomlPath& path, const TomlValue& value);
  /// By default at the end. A lone value becomes a list, and a list that is not there is made.
  Result<void> insert(const TomlPath& list, const TomlValue& value,
                      std::optional<std::size_t> index = {});
  /// Each goes with its comments. A key that is not there is no error.
  Result<void> erase(const std::vector<TomlPath>& paths);

  /// These two take an element of a list with its comments. The copy stands right after it.
  Result<void> duplicate(const TomlPath& element);
  Result<void> move(const TomlPath& element, std::size_t index);

  /// Adds whole `[[tables]]` at the end.
  void append(const std::string& tables);
  /// The spans are places in the present text. Removals may overlap.
  void splice(std::vector<Splice> splices);

 private:
  [[nodiscard]] Trail trail(const TomlPath& path);
  Result<void> add(const TomlPath& path, const Trail& found, const TomlValue& value);
  Result<void> set_list(const TomlPath& path, Origin list, const TomlValue& value);
  Result<void> copy(const TomlPath& list, std::size_t from, std::size_t to);
  /// Turns a lone `[table]` into `[[table]]`, so that it can have company.
  void double_brackets(const TomlPath& path);

  std::string text_;
  std::shared_ptr<const ParsedToml> parsed_;
};

}  // namespace anima::detail
