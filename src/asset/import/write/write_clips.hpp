#pragma once

// The clips of a `Drawing` as TOML: the whole animation, and the stretch of each marker that has a
// length.

#include <string>
#include <vector>

#include "asset/import/tree/drawing.hpp"

namespace anima::detail::art {

struct WrittenClips {
  /// In quotes. A still has none.
  std::vector<std::string> names;
  std::string toml;
};

/// It stops early once the text is more than a file may hold.
[[nodiscard]] WrittenClips write_clips(const Drawing& drawing, const std::string& figure);

}  // namespace anima::detail::art
