#pragma once

// Joins placed glyphs into one outline, so that a text part is filled, stroked and masked like any
// other shape. It runs at load, and in an animator when the game sets a text.

#include <anima/shape/outline.hpp>

#include <cstddef>
#include <cstdint>
#include <vector>

#include "shape/text/layout.hpp"

namespace anima::detail {

/// A copy has as much room as its original.
class GlyphRun {
 public:
  GlyphRun() = default;
  GlyphRun(const GlyphRun& other) { *this = other; }
  GlyphRun& operator=(const GlyphRun& other);
  ~GlyphRun() = default;

  /// Makes room for any `count` of the font's glyphs.
  void reserve(const FontDef& font, std::size_t count);

  /// Empties it, for glyphs whose em is `size`.
  void begin(float size);
  void add(const PlacedGlyph& glyph);
  void finish();

  /// What was last finished. It borrows this run's memory.
  [[nodiscard]] const Outline& outline() const { return outline_; }

 private:
  void point_at_arrays();

  std::vector<Vec2> curves_;
  std::vector<Vec2> points_;
  std::vector<std::uint32_t> curve_ends_;
  std::vector<std::uint32_t> point_ends_;
  Outline outline_;
  float size_ = 1;
  /// The latest glyph's baseline, how far right that line reaches, and how far down those above it.
  float baseline_ = 0;
  float right_ = 0;
  float above_ = 0;
};

}  // namespace anima::detail
