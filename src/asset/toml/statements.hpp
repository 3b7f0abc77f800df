#pragma once

// A quick scan of TOML before it is parsed. It finds where each statement ends, so that one bad
// line does not hide the next; measures what would exhaust the parser; and evens out harmless
// spellings.

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "asset/io/source_file.hpp"

namespace anima::detail {

/// A `[header]`, or a key and its value, with any comment after it.
struct Statement {
  Span span{};
  /// Where its `=` is; 0 if it has none.
  std::uint32_t equals = 0;
  /// Where a bracket that it never closes is; 0 if there is none.
  std::uint32_t unclosed = 0;
};

struct Scan {
  std::vector<Statement> statements;
  /// No fewer than the values in the text.
  std::size_t values = 0;
  /// Where a key has more dots than any in the format could.
  std::optional<std::uint32_t> runaway_key;
  /// Where a bracket opens inside as many as the limit allows.
  std::optional<std::uint32_t> runaway_bracket;
};

/// Stops past `most_values`. In `text`, with no byte moved: headers, `true` and `false` go to lower
/// case, no-break spaces outside strings become spaces, and lone carriage returns line breaks.
[[nodiscard]] Scan scan_statements(std::string& text, std::size_t most_values);

[[nodiscard]] constexpr bool is_letter(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

/// One past the string that opens at `at`, or the end of its line if it is not closed.
[[nodiscard]] std::size_t skip_string(std::string_view text, std::size_t at);

}  // namespace anima::detail
