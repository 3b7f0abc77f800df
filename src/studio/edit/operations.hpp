#pragma once

// Carries out the changes that a page asks for, as edits to the library's text.
// web/studio/model/operations.js describes each of them.

#include <anima/core/result.hpp>

#include <string>

#include "asset/edit/mentions.hpp"
#include "asset/load/loader.hpp"
#include "studio/edit/library_root.hpp"
#include "studio/preview/json.hpp"

namespace anima::studio {

/// `loaded` is what `library` loaded as before any of them. A malformed operation throws
/// `Json::exception`.
Result<void> apply_operations(const Json& operations, detail::LibraryText& library,
                              const detail::Loaded& loaded, const LibraryRoot& root);

/// Brings a figure's TOML into a file of its own, or into the one file that the studio follows.
Result<void> add_figure(detail::LibraryText& library, const LibraryRoot& root, std::string toml,
                        const std::string& name);

/// Where an asset of the load, or else a built-in one, is written; empty if there is none.
[[nodiscard]] detail::Origin origin_of(const detail::Loaded& loaded, std::string_view kind,
                                       std::string_view name);

}  // namespace anima::studio
