#pragma once

// The files that `anima new` writes, as text inside the program.

#include <span>
#include <string_view>

namespace anima::cli {

struct StarterFile {
  std::string_view name;
  std::string_view text;
};

/// What `anima new` writes.
[[nodiscard]] std::span<const StarterFile> starter_library();

}  // namespace anima::cli
