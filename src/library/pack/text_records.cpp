#include "library/pack/text_records.hpp"

#include <memory>

#include "figure/model/text_parts.hpp"
#include "library/pack/pack_format.hpp"
#include "shape/outline_access.hpp"

namespace anima::detail::pack {
namespace {

constexpr char32_t last_character = 0x10ffff;
/// No number of the format is larger.
constexpr float largest_text_number = 1e6f;

float read_ems(Cursor& in, const char* what) {
  return in.number(what, -max_font_ems, max_font_ems);
}

void read_text_part(Cursor& in, const Tables& tables, const FigureDef& figure, TextPart& text) {
  text.part = static_cast<int>(in.below(figure.parts.size(), "a text's part"));
  const std::uint32_t font = in.below(tables.fonts.size(), "a text's font");
  text.capacity = in.below(max_text_characters + 1, "a text's capacity");
  in.require(text.capacity > 0, "a text's capacity");
  text.style.align = static_cast<TextAlign>(in.below(3, "a text's alignment"));
  text.style.size = in.number("a text's size", 0, largest_text_number);
  text.style.width = in.number("a text's width", 0, largest_text_number);
  text.style.spacing = in.number("a text's spacing", -largest_text_number, largest_text_number);
  text.style.line_height = in.number("a text's line height", 0, largest_text_number);
  if (!in.ok()) return;
  in.require(figure.parts[text.part].outline >= 0, "a text's part", "has no outline");
  text.font = tables.fonts[font];
}

}  // namespace

void read_record(Cursor& in, const Tables& tables, FontDef& font) {
  font.name = in.name();
  font.ascent = read_ems(in, "the ascent");
  font.descent = read_ems(in, "the descent");
  set_size(font.glyphs, in.count(12, "the number of glyphs", max_font_glyphs));
  in.require(!font.glyphs.empty(), "the number of glyphs");
  const Glyph* before = nullptr;
  for (Glyph& glyph : font.glyphs) {
    glyph.character = in.below(before != nullptr ? last_character + 1 : 1, "a glyph's character");
    in.require(before == nullptr || glyph.character > before->character, "a glyph",
               "is out of order");
    glyph.advance = read_ems(in, "a glyph's advance");
    glyph.outline = read_outline_link(in, tables);
    in.require(OutlineAccess::data(glyph.outline).radius <= max_font_ems, "a glyph's size");
    before = &glyph;
  }
  font.measure_glyphs();
  set_size(font.kerning, in.count(8, "the number of kerning pairs"));
  std::uint32_t key = 0;
  for (KerningPair& pair : font.kerning) {
    pair.glyphs = in.word();
    in.require(pair.glyphs > key, "a kerning pair", "is out of order");
    key = pair.glyphs;
    pair.shift = read_ems(in, "a pair's kerning");
  }
}

void read_texts(Cursor& in, const Tables& tables, FigureDef& figure) {
  const auto texts = std::make_shared<TextParts>();
  int before = -1;
  std::uint64_t points = 0;
  read_list(in, texts->parts, 32, "the number of texts", figure.parts.size(),
            [&](Cursor& from, TextPart& text) {
              read_text_part(from, tables, figure, text);
              from.require(text.part > before, "a text", "is out of order");
              before = text.part;
              if (from.ok()) points += text.points();
            });
  in.require(!texts->parts.empty(), "the number of texts");
  in.require(points <= max_text_points, "the room for texts", "is over the limit");
  figure.texts = texts;
}

Record font_record(const FontDef& font, const IndexOf<Outline>& index_of) {
  Record out;
  out.text(font.name).numbers({font.ascent, font.descent}).word(font.glyphs.size());
  for (const Glyph& glyph : font.glyphs) {
    out.word(glyph.character).numbers({glyph.advance}).word(index_of(&glyph.outline));
  }
  out.word(font.kerning.size());
  for (const KerningPair& pair : font.kerning) out.word(pair.glyphs).numbers({pair.shift});
  return out;
}

void write_texts(Record& out, const TextParts& texts, const IndexOf<FontDef>& index_of) {
  out.list(texts.parts, [&](Record& to, const TextPart& text) {
    const TextStyle& style = text.style;
    to.word(text.part).word(index_of(text.font.get())).word(text.capacity).word(style.align);
    to.numbers({style.size, style.width, style.spacing, style.line_height});
  });
}

}  // namespace anima::detail::pack
