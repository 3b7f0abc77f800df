#pragma once

// From what `--output` says to the files that a command may write.

#include <anima/core/result.hpp>

#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "export/sampling/scene.hpp"

namespace anima::cli {

/// The scenes whose names lead to one path.
struct Output {
  std::filesystem::path path;
  std::vector<exports::Scene> scenes;
};

/// In lower case, with its dot.
[[nodiscard]] std::string extension_of(const std::filesystem::path& path);

/// Refuses a word in braces other than `{name}` and `{clip}`.
Result<void> check_placeholders(std::string_view pattern);

/// Fills in `{name}` and `{clip}`. The scenes of one figure must lie together.
[[nodiscard]] std::vector<Output> outputs_for(std::string_view pattern,
                                              std::span<const exports::Scene> scenes);

/// Fills in `{name}` alone.
[[nodiscard]] std::filesystem::path output_named(std::string_view pattern, std::string_view name);

/// Refuses an output that is, under any of its names, a file that `libraries` are read from.
Result<void> check_not_inputs(std::span<const std::filesystem::path> outputs,
                              std::span<const std::string> libraries);

/// That, and whatever else is known to stop one file from being written before it is made.
Result<void> check_output(const std::filesystem::path& output,
                          std::span<const std::string> libraries);

}  // namespace anima::cli
