#pragma once

// Makes names that the format accepts out of whatever an artist called things.

#include <cstddef>
#include <map>
#include <string>
#include <string_view>

#include "asset/import/tree/drawing.hpp"

namespace anima::detail::art {

/// Valid UTF-8, with `_` for each control character.
[[nodiscard]] std::string printable(std::string_view text);

/// That, with `_` for `*` and no spaces around it, and cut so that two of them and a number fit in
/// one name. It may be empty.
[[nodiscard]] std::string clean_name(std::string_view name);

/// Hands out each name once.
class NamePool {
 public:
  /// False if it is taken already.
  bool reserve(const std::string& name) { return next_.try_emplace(name, 2).second; }
  /// `name`, or else the first that is free of NAME_2, NAME_3...
  [[nodiscard]] std::string take(const std::string& name);

 private:
  std::map<std::string, std::size_t> next_;
};

/// Gives every part a clean name of its own. The artist's names are served first.
void name_parts(Drawing& drawing);

}  // namespace anima::detail::art
