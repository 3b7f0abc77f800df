#pragma once

// Why the text of a curve could not be read. `parse_ease` makes a message of it.

#include <optional>
#include <string_view>

namespace anima::detail {

struct EaseFault {
  explicit operator bool() const { return cause != nullptr; }

  /// Null if nothing is wrong.
  const char* cause = nullptr;
  /// The stop of a `linear()` that `cause` is said of, if it is said of one.
  std::optional<std::string_view> stop = {};
};

}  // namespace anima::detail
