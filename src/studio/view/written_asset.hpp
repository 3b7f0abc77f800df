#pragma once

// An asset as its author wrote it, for the studio's panels: its values, the lines of its tables,
// and which values are unsaved. web/studio/model/scene.js has the fields.

#include <string_view>

#include "asset/toml/node.hpp"
#include "studio/edit/inspection.hpp"

namespace anima::studio {

/// Keys are folded, as the loader compares them.
[[nodiscard]] Json json_of(const detail::Node& node);

/// `path` leads to `table` from its file's root. Null if `table` is empty.
[[nodiscard]] Json written_asset(std::string_view kind, detail::Origin table, Json path,
                                 const UnsavedMarks& marks);

}  // namespace anima::studio
