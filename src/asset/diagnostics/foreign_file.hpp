#pragma once

// Tells what a file that was given as assets really is, so that it gets one error which says so in
// place of a page of TOML errors.

#include <optional>
#include <string_view>

namespace anima::detail {

struct ForeignFile {
  /// With its article: "an SVG drawing".
  std::string_view what;
  std::string_view hint;
};

/// Judges by how `text` starts, never by a name; no TOML starts in any of these ways.
[[nodiscard]] std::optional<ForeignFile> identify_foreign(std::string_view text);

}  // namespace anima::detail
