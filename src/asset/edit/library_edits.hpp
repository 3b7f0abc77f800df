#pragma once

// The edits that reach across a library's files: renaming a thing, deleting one, and bringing in
// TOML from elsewhere. Each leaves the names consistent; whether the result loads is not checked.

#include <anima/core/result.hpp>

#include <string>

#include "asset/edit/mentions.hpp"

namespace anima::detail {

/// `path` leads to a table that has a `name`, or to an entry of a map such as `paints`. Every
/// mention follows, except in a pattern with `*`.
Result<void> rename(LibraryText& library, const std::string& file, const TomlPath& path,
                    const std::string& name);

/// Takes with it what cannot stand without it: a part's descendants, tracks and constraints, a
/// state's transitions, and an asset's place in the lists of others.
Result<void> remove(LibraryText& library, const std::string& file, const TomlPath& path);

/// Copies a table, and a part with its descendants, under free names. `name` may be empty.
Result<void> duplicate(LibraryText& library, const std::string& file, const TomlPath& path,
                       const std::string& name);

/// Adds the assets of `toml` to `file`, which is made if the library lacks it. The first asset of
/// `kind` gets `name`, and any other whose name is taken gets one that is free.
Result<void> adopt(LibraryText& library, const std::string& file, std::string toml,
                   const std::string& kind, const std::string& name);

/// `name`, or `name_2` and so on if an asset of that kind has it.
[[nodiscard]] std::string free_name(LibraryText& library, const std::string& kind,
                                    const std::string& name);

}  // namespace anima::detail
