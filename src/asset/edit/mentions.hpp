#pragma once

// Finds where a library's TOML names one of its own things: an asset, a part, a state, an input, a
// paint or a form. A rename rewrites those places, and a deletion clears them away.

#include <anima/core/result.hpp>

#include <map>
#include <string>
#include <vector>

#include "asset/edit/toml_text.hpp"

namespace anima::detail {

/// A library's files, by `SourceFile::name`.
using LibraryText = std::map<std::string, TomlText>;

struct Mention {
  std::string file;
  /// A string, or with `is_key` a key.
  Span span{};
  /// What it says around each use of the name: `"leg.1"` mentions leg as "" and ".1".
  std::vector<std::string> around{"", ""};
  /// What cannot stay once the thing is gone. If it is empty, that is for the author to decide.
  TomlPath dependent{};
  bool is_key = false;
};

/// Of the thing at `path`, which is there. Naming a part in a clip or a machine that another
/// figure shares is an error, since no one change would suit both.
[[nodiscard]] Result<std::vector<Mention>> mentions_of(LibraryText& library,
                                                       const std::string& file,
                                                       const TomlPath& path);

/// `path`, and if it is a part's those of its descendants.
[[nodiscard]] std::vector<TomlPath> with_descendants(TomlText& text, const TomlPath& path);

}  // namespace anima::detail
