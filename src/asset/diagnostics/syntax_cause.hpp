#pragma once

// Names the slip behind a syntax error, such as a curly quote, once the TOML parser has refused a
// statement.

#include <optional>
#include <string>
#include <string_view>

#include "asset/toml/statements.hpp"

namespace anima::detail {

struct SyntaxCause {
  Span span;
  std::string message;
  std::string hint;
};

/// The slip that most likely made a statement of `text` fail to parse, if it is a familiar one.
[[nodiscard]] std::optional<SyntaxCause> likely_cause(std::string_view text,
                                                      const Statement& statement);

/// Whether a comma stands tight between two digits.
[[nodiscard]] bool has_decimal_comma(std::string_view text);

}  // namespace anima::detail
