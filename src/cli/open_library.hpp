#pragma once

// The first step of most commands: loads what `--library` names, and looks names up in it. What
// goes wrong is printed here, so a command has only to return its status.

#include <anima/library/library.hpp>

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cli/command.hpp"

namespace anima::detail {
struct FontDef;
struct Loaded;
struct MachineDef;
}  // namespace anima::detail

namespace anima::cli {

/// `-l, --library PATH`, which every command that reads assets takes.
[[nodiscard]] Option library_option(std::vector<std::string>& paths);

/// Loads those files, folders and packs over the built-in library, or that alone if there are
/// none. Prints every error and warning, and gives nothing if there was an error.
[[nodiscard]] std::optional<Library> open_library(const std::vector<std::string>& paths);
/// The same for a command that will look up no name but those of `figures`. It is spared the
/// built-in figures if those are all the user's own.
[[nodiscard]] std::optional<Library> open_library_for(const std::vector<std::string>& paths,
                                                      std::span<const std::string> figures);
/// The same as definitions, with where they were written; null if there was an error.
[[nodiscard]] std::shared_ptr<const detail::Loaded> load_assets(
    const std::vector<std::string>& paths);

/// For a name that is missing these print an error with a suggestion, and give an empty handle.
[[nodiscard]] Figure find_figure(const Library& library, std::string_view name);
[[nodiscard]] Voice find_voice(const Library& library, std::string_view name);
[[nodiscard]] std::shared_ptr<const detail::MachineDef> find_machine(const Library& library,
                                                                     std::string_view name);
[[nodiscard]] std::shared_ptr<const detail::FontDef> find_font(const Library& library,
                                                               std::string_view name);
/// The figure's own clip of that name, or else the library's, or with `library_first` the other way
/// round. One that has too many tracks for the figure's parts is an error too.
[[nodiscard]] Clip find_clip(const Library& library, Figure figure, std::string_view name,
                             bool library_first = false);

}  // namespace anima::cli
