#pragma once

// Sets text in a font's ready glyphs, one glyph at a time and with no memory of its own.

#include <anima/shape/text.hpp>

#include <cstddef>
#include <string_view>

#include "shape/text/font_def.hpp"
#include "shape/text/lines.hpp"

namespace anima::detail {

struct PlacedGlyph {
  const Outline* outline = nullptr;
  /// Of its origin, in ems.
  Vec2 at{};
  /// The first byte in the text of the characters that it stands for.
  std::size_t cluster = 0;
};

/// Where the glyph that draws `character` is in the font. A tab and a no-break space are spaces.
[[nodiscard]] std::size_t glyph_for(const FontDef& font, char32_t character);

/// It borrows all that it is given.
class TextLayout {
 public:
  TextLayout(const FontDef& font, std::string_view text, const TextStyle& style)
      : font_(font), text_(text), style_(style) {}

  /// Gives the next glyph that leaves a mark; false at the end.
  [[nodiscard]] bool next(PlacedGlyph& placed);
  /// Goes on to the next line, whatever is left of this one; false at the end.
  [[nodiscard]] bool next_line();
  /// The present line's, in ems.
  [[nodiscard]] Bounds line_box() const;

 private:
  /// From the end of one glyph's advance to the next one's origin.
  [[nodiscard]] float gap(std::size_t left, std::size_t right) const {
    return style_.spacing + font_.kerning_of(left, right);
  }
  /// Moves over the line's next visible character; false if it has no more.
  [[nodiscard]] bool advance(PlacedGlyph& placed);

  static constexpr std::size_t no_glyph = max_font_glyphs;

  const FontDef& font_;
  std::string_view text_;
  const TextStyle& style_;
  std::size_t lines_ = 0;
  std::size_t next_line_ = 0;
  Vec2 start_;
  float width_ = 0;
  /// What is left of the line, in bytes of the text.
  std::size_t at_ = 0;
  std::size_t end_ = 0;
  float pen_ = 0;
  std::size_t previous_ = no_glyph;
};

}  // namespace anima::detail
