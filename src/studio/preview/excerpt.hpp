#pragma once

// The TOML that a page shows beside a figure, and that its Copy button gives.

#include <string>

#include "asset/load/source_map.hpp"

namespace anima::studio {

/// A figure's TOML as it was written, with what it needs that is not in the shared built-in
/// library, so that it loads by itself. A member comes with its family. It is empty if the figure
/// is from a pack, and if something that it needs is, its first line says so.
[[nodiscard]] std::string excerpt(const detail::SourceMap& sources,
                                  const detail::FigureDef& figure);

}  // namespace anima::studio
