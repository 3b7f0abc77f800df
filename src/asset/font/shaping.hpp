#pragma once

// Sets a whole text in a face at load: it is cut into runs of one script and direction, shaped,
// wrapped and aligned.

#include <anima/shape/text.hpp>

#include <string_view>
#include <vector>

#include "asset/font/face.hpp"
#include "shape/text/layout.hpp"

namespace anima::detail {

/// The glyphs that leave a mark, line by line and from left to right. One that the face lacks, or
/// whose data is damaged, has a null outline.
[[nodiscard]] std::vector<PlacedGlyph> shape_text(const Face& face, std::string_view text,
                                                  const TextStyle& style, Ligatures ligatures);

}  // namespace anima::detail
