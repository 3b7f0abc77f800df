#pragma once

// Files that are compiled into a program: the built-in library, and the tools' pages and font.

#include <span>
#include <string_view>

namespace anima::detail {

/// A file that the build put inside the program (`anima_embed` in CMake).
struct EmbeddedFile {
  std::string_view path;
  std::string_view bytes;
};

/// The TOML under library/.
[[nodiscard]] std::span<const EmbeddedFile> builtin_files();

}  // namespace anima::detail
