#pragma once

// Text that a game sets while it runs. A `Font` is the glyphs that a `[[font]]` keeps as outlines,
// so no font library is needed; `DrawList::add_text` and `Animator::set_text` draw with one.
//
// Glyphs are set from left to right, one for each character, with their kerning. A character that
// the font does not keep, or a byte that is not UTF-8, is drawn as a box.

#include <anima/core/geometry.hpp>
#include <anima/core/handle.hpp>

#include <cstdint>
#include <string_view>

namespace anima {

namespace detail {
struct FontDef;
}  // namespace detail

/// Which part of each line lies on the origin.
enum class TextAlign : std::uint8_t { center, left, right };

/// The origin of a text is on its first baseline.
struct TextStyle {
  /// The em.
  float size = 1;
  TextAlign align = TextAlign::center;
  /// Lines wrap to stay within it, unless it is zero.
  float width = 0;
  /// In ems: added between characters, and from one baseline to the next.
  float spacing = 0;
  float line_height = 1.2f;

  friend constexpr bool operator==(const TextStyle&, const TextStyle&) = default;
};

/// A handle from `Library::font`. An empty one tests false, and draws and measures nothing.
class Font : public detail::Handle<detail::FontDef> {
 public:
  [[nodiscard]] std::string_view name() const;
  /// Whether `text` would be drawn with no box for a missing glyph.
  [[nodiscard]] bool has(std::string_view text) const;
  /// The box of its lines: as wide as the widest, and from the font's ascent above the first
  /// baseline to its descent below the last.
  [[nodiscard]] Bounds measure(std::string_view text, const TextStyle& style = {}) const;
};

}  // namespace anima
