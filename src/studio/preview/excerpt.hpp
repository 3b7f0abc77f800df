#pragma once

#include <cstdint>
#include <string>

#include "asset/load/source_map.hpp"

namespace anima::studio {

/// Where the last line of a `[header]` table's own keys ends, before any table under it.
[[nodiscard]] std::uint32_t end_of_keys(detail::Origin table);

/// A figure's TOML as it was written, with what it needs that is not in the shared built-in
/// library, so that it loads by itself. A member comes with its family. Empty if it is from a pack.
[[nodiscard]] std::string excerpt(const detail::SourceMap& sources,
                                  const detail::FigureDef& figure);

}  // namespace anima::studio
