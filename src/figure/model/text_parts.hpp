#pragma once

// The parts of a figure whose text a game may set. Until it does, each draws its own outline, which
// was shaped at load.

#include <anima/shape/text.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "shape/text/font_def.hpp"

namespace anima::detail {

/// What an animator may set aside for a figure's texts: each part's capacity times the points of
/// its font's largest glyph.
inline constexpr std::size_t max_text_points = 4'000'000;

struct TextPart {
  /// What it takes of `max_text_points`.
  [[nodiscard]] std::uint64_t points() const {
    return std::uint64_t{capacity} * (font->largest.curve_points + font->largest.points);
  }

  /// In the figure's `parts`.
  int part = 0;
  std::shared_ptr<const FontDef> font;
  TextStyle style{};
  /// In characters, from 1 to `max_text_characters`.
  std::size_t capacity = 1;
};

struct TextParts {
  /// By rising part; one or more.
  std::vector<TextPart> parts;
};

}  // namespace anima::detail
