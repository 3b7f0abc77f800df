#pragma once

// Libraries from TOML. Yours lies over the built-in one: it may name built-in assets, and a name
// that it lacks is looked for there. An error holds every fault found, as a compiler prints them.

#include <anima/core/result.hpp>
#include <anima/library/library.hpp>

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace anima {

struct LoadOptions {
  /// If set, it is given the warnings of a load that succeeds.
  std::string* warnings = nullptr;
};

/// Reads a TOML file, a folder of them at any depth, or a pack.
[[nodiscard]] Result<Library> load_library(const std::filesystem::path& path,
                                           const LoadOptions& options = {});

/// Reads several as one library. Their order does not matter.
[[nodiscard]] Result<Library> load_libraries(const std::vector<std::filesystem::path>& paths,
                                             const LoadOptions& options = {});

/// Reads TOML that is in memory. Messages call it `<text>`.
[[nodiscard]] Result<Library> parse_library(std::string_view toml, const LoadOptions& options = {});

/// The figures, clips and voices that come with Anima.
[[nodiscard]] Library builtin_library();

}  // namespace anima
