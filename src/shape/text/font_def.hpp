#pragma once

// A font as a library keeps it: ready glyphs and their kerning. The loader makes one from a font
// file, and the pack reader from its record. Lengths are in ems, with y down from the baseline.

#include <anima/shape/outline.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace anima::detail {

class Face;

/// Of a font, with its box; a `KerningPair` has 16 bits for each index.
inline constexpr std::size_t max_font_glyphs = 16'384;
/// Of a text part, as it is written or as a game sets it.
inline constexpr std::size_t max_text_characters = 4'096;
/// How far a font's advances, kerning and glyphs may reach, so that no text's numbers overflow.
inline constexpr float max_font_ems = 1e6f;

struct Glyph {
  char32_t character = 0;
  float advance = 0;
  /// Nonzero, and wound the same way in every glyph, so that they can be joined into one outline.
  Outline outline;
};

struct KerningPair {
  [[nodiscard]] static constexpr std::uint32_t key(std::size_t left, std::size_t right) {
    return static_cast<std::uint32_t>(left << 16U | right);
  }

  /// The `key` of two indices in the font's `glyphs`.
  std::uint32_t glyphs = 0;
  /// Added to the left one's advance.
  float shift = 0;
};

struct FontDef {
  /// Where the character's glyph is in `glyphs`; 0, the box, if it has none.
  [[nodiscard]] std::size_t find(char32_t character) const;
  [[nodiscard]] float kerning_of(std::size_t left, std::size_t right) const;
  /// Works out `largest`, once the glyphs are there.
  void measure_glyphs();

  std::string name;
  /// How far a line reaches above and below its baseline.
  float ascent = 0;
  float descent = 0;
  /// By rising character. The first has character 0, and is the box for those that are missing.
  std::vector<Glyph> glyphs;
  /// By rising key.
  std::vector<KerningPair> kerning;
  /// The most that any one glyph has of each.
  struct {
    std::size_t curve_points = 0;
    std::size_t points = 0;
    std::size_t contours = 0;
  } largest;
  /// The font file, which the loader shapes parts with. Null in a pack.
  std::shared_ptr<const Face> face;
};

}  // namespace anima::detail
