#pragma once

// Turns the names of figures and clips into names of files that every system accepts and keeps
// apart. The command line fills `{name}` and `{clip}` with them.

#include <map>
#include <span>
#include <string>
#include <string_view>

namespace anima::exports {

/// `name` as one harmless piece of a path: what could leave the folder, hide the file or be
/// refused becomes `_`.
[[nodiscard]] std::string file_name(std::string_view name);

/// Equal for two names that macOS or Windows takes for one file: those that differ only in case,
/// or in how an accent is encoded.
[[nodiscard]] std::string name_on_disk(std::string_view name);

/// The `file_name` of each name. Where two would be one file, the later ends in "-2", "-3" and so
/// on. A name may be given more than once.
[[nodiscard]] std::map<std::string_view, std::string> distinct_file_names(
    std::span<const std::string_view> names);

/// Windows takes "CON", "nul.png" and their like for devices. This gives "CON_" and "nul_.png",
/// and any other name of a file or folder as it is.
[[nodiscard]] std::string avoid_device(std::string name);

}  // namespace anima::exports
