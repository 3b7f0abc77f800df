#pragma once

// Finds where a draft belongs after its file was moved or renamed, or the tables that it changes
// were cut out and pasted into another file.

#include <span>

#include "asset/io/source_file.hpp"
#include "studio/draft/draft.hpp"

namespace anima::studio {

/// The one file that holds exactly the draft's base; null if none does, or several do.
[[nodiscard]] const detail::SourceFile* file_with_base(
    const Draft& draft, std::span<const detail::SourceFile* const> files);

/// The file that defines, by name, every asset in which the draft changes a value; null if none
/// does. `files` must have loaded together, so that no name is in two of them.
[[nodiscard]] const detail::SourceFile* file_with_assets(
    const Draft& draft, std::span<const detail::SourceFile* const> files);

}  // namespace anima::studio
