#pragma once

// Turns TOML text into a `Document`, with toml++. It is the first step of reading a file.

#include <optional>
#include <string>
#include <string_view>

#include "asset/toml/node.hpp"

namespace anima::detail {

struct TomlError {
  std::uint32_t offset = 0;
  std::string message;
};

/// Parses UTF-8 `text` into `document`, or only checks it if that is null. It stops at the first
/// error. Run `scan_statements` first: a key with thousands of dots would overflow the stack.
[[nodiscard]] std::optional<TomlError> parse_toml(std::string_view text, Document* document);

}  // namespace anima::detail
