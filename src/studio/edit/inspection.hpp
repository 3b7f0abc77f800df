#pragma once

// What the studio's panels show of one figure. web/studio/link.js describes the fields.

#include <memory>
#include <string_view>

#include "asset/load/source_map.hpp"
#include "studio/preview/json.hpp"

namespace anima::studio {

/// Its TOML, parts, waveform and fields. Only the part called `part`, or else the root, has its
/// fields listed.
[[nodiscard]] Json inspection(const detail::SourceMap& sources,
                              const std::shared_ptr<const detail::FigureDef>& figure,
                              std::string_view part);

/// A drawing with one take, which has its tracks' keys and curves too. An empty `clip` is the rest
/// pose.
[[nodiscard]] Result<Json> inspected_take(const std::shared_ptr<const detail::FigureDef>& figure,
                                          std::string_view clip, bool reduced, double fps);

}  // namespace anima::studio
