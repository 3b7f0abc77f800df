#pragma once

// One error or warning with its place, and how it is printed. The loader and the checks both make
// them.

#include <cstdint>
#include <span>
#include <string>

#include "asset/io/source_file.hpp"

namespace anima::detail {

enum class Severity : std::uint8_t { error, warning };

struct Diagnostic {
  Severity severity = Severity::error;
  /// Empty when it is about no one file.
  std::string file{};
  /// From 1, in characters; 0 when it is about a whole file.
  int line = 0;
  int column = 0;
  /// How many characters of the line are meant.
  int length = 0;
  std::string message{};
  std::string hint{};
  /// The line, or of a very long one the stretch around the column.
  std::string source_line{};
  /// Where `column` falls in `source_line`, from 1.
  int source_column = 0;
};

[[nodiscard]] Diagnostic diagnose(Severity severity, Place place, std::string message,
                                  std::string hint = {});

/// As a compiler would print it, with no last line break. `color` adds terminal escapes.
[[nodiscard]] std::string format(const Diagnostic& diagnostic, bool color = false);
[[nodiscard]] std::string format(std::span<const Diagnostic> diagnostics, bool color = false);

}  // namespace anima::detail
