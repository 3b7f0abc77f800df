#include "shape/text/layout.hpp"

#include <algorithm>

#include "core/spans.hpp"
#include "shape/outline_access.hpp"

namespace anima {
namespace detail {

std::size_t FontDef::find(char32_t character) const {
  const auto found = spans::lower_bound(glyphs, character, {}, &Glyph::character);
  const bool has = found != glyphs.end() && found->character == character;
  return has ? static_cast<std::size_t>(found - glyphs.begin()) : 0;
}

float FontDef::kerning_of(std::size_t left, std::size_t right) const {
  const std::uint32_t key = KerningPair::key(left, right);
  const auto found = spans::lower_bound(kerning, key, {}, &KerningPair::glyphs);
  return found != kerning.end() && found->glyphs == key ? found->shift : 0;
}

void FontDef::measure_glyphs() {
  for (const Glyph& glyph : glyphs) {
    const OutlineData& data = OutlineAccess::data(glyph.outline);
    largest.curve_points = std::max(largest.curve_points, data.curves.size());
    largest.points = std::max(largest.points, data.points.size());
    largest.contours = std::max(largest.contours, data.point_ends.size());
  }
}

std::size_t glyph_for(const FontDef& font, char32_t character) {
  return font.find(character == '\t' || character == 0xa0 ? ' ' : character);
}

bool TextLayout::advance(PlacedGlyph& placed) {
  while (at_ < end_) {
    placed.cluster = at_;
    const char32_t character = next_character(text_, at_);
    if (is_invisible(character)) continue;
    const std::size_t glyph = glyph_for(font_, character);
    if (previous_ != no_glyph) pen_ += gap(previous_, glyph);
    placed.outline = &font_.glyphs[glyph].outline;
    placed.at = {start_.x + pen_, start_.y};
    pen_ += font_.glyphs[glyph].advance;
    previous_ = glyph;
    return true;
  }
  return false;
}

bool TextLayout::next_line() {
  if (next_line_ > text_.size()) return false;
  const auto step = [&](std::size_t /*at*/, char32_t before, char32_t character) {
    const std::size_t glyph = glyph_for(font_, character);
    return font_.glyphs[glyph].advance + (before != 0 ? gap(glyph_for(font_, before), glyph) : 0);
  };
  const std::size_t begin = next_line_;
  const Line line = line_from(text_, begin, wrap_limit(style_), step);
  next_line_ = line.next;
  end_ = begin + line.text.size();

  const auto rewind = [&] {
    at_ = begin;
    pen_ = 0;
    previous_ = no_glyph;
  };
  rewind();
  for (PlacedGlyph ignored; advance(ignored);) {
  }
  width_ = pen_;
  start_ = line_start(style_, width_, lines_++);
  rewind();
  return true;
}

bool TextLayout::next(PlacedGlyph& placed) {
  do {
    while (advance(placed)) {
      if (!placed.outline->points().empty()) return true;
    }
  } while (next_line());
  return false;
}

Bounds TextLayout::line_box() const {
  return {start_ - Vec2{0, font_.ascent}, start_ + Vec2{width_, font_.descent}};
}

}  // namespace detail

std::string_view Font::name() const {
  return data() != nullptr ? data()->name : std::string_view{};
}

bool Font::has(std::string_view text) const {
  if (data() == nullptr) return false;
  for (std::size_t at = 0; at < text.size();) {
    const char32_t character = detail::next_character(text, at);
    if (character == '\n' || detail::is_invisible(character)) continue;
    if (detail::glyph_for(*data(), character) == 0) return false;
  }
  return true;
}

Bounds Font::measure(std::string_view text, const TextStyle& style) const {
  if (data() == nullptr || !(style.size > 0)) return {};
  Bounds box;
  for (detail::TextLayout layout{*data(), text, style}; layout.next_line();) {
    const Bounds line = layout.line_box();
    box = {{std::min(box.min.x, line.min.x), std::min(box.min.y, line.min.y)},
           {std::max(box.max.x, line.max.x), std::max(box.max.y, line.max.y)}};
  }
  return {box.min * style.size, box.max * style.size};
}

}  // namespace anima
