#pragma once

// What to offer when `parse_ease` meets a name that it does not know.

#include <string>
#include <string_view>

namespace anima::detail {

/// Our name for the curve that another library calls `word`, or that `word` is a slip for. Empty if
/// there is no such curve: one that merely looks alike would move differently. `word` is in lower
/// case with no separators, and `arguments` is what followed it, brackets included.
[[nodiscard]] std::string suggest_ease(std::string_view word, std::string_view arguments);

}  // namespace anima::detail
