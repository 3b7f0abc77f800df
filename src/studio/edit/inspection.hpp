#pragma once

// One figure's fields for `/api/edit`, and its clips as takes for the page to play.

#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "asset/load/source_map.hpp"
#include "studio/preview/json.hpp"

namespace anima::studio {

/// By file name, where each unsaved value begins in the text that was loaded.
using UnsavedMarks = std::map<std::string, std::vector<std::uint32_t>>;

/// The lowest and the highest sample of each stretch.
[[nodiscard]] Json waveform_of(std::span<const float> samples);

/// Its TOML, parts, waveform and fields. Only the part called `part`, or else the root, has its
/// fields listed.
[[nodiscard]] Json inspection(const detail::SourceMap& sources,
                              const std::shared_ptr<const detail::FigureDef>& figure,
                              std::string_view part, const UnsavedMarks& marks);

/// A drawing with one take, which has its tracks' keys and curves too. An empty `clip` is the rest
/// pose.
[[nodiscard]] Result<Json> inspected_take(const std::shared_ptr<const detail::FigureDef>& figure,
                                          std::string_view clip, bool reduced, double fps);

}  // namespace anima::studio
