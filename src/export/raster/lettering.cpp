#include "export/raster/lettering.hpp"

#include <stb/stb_truetype.h>

#include <algorithm>
#include <cmath>
#include <span>
#include <string>
#include <vector>

#include "asset/io/embedded_file.hpp"
#include "export/output/markup.hpp"

namespace anima::detail {

/// The one font of labels.
std::span<const EmbeddedFile> font_files();

}  // namespace anima::detail

namespace anima::exports {
namespace {

/// How far a label may shrink before it is cut short instead.
constexpr float least_shrink = 0.8f;

std::string path_data(std::span<const stbtt_vertex> vertices, float scale) {
  std::string data;
  const auto point = [&](float x, float y) {
    data += decimal(x * scale, 4) + ' ' + decimal(-y * scale, 4) + ' ';
  };
  for (const stbtt_vertex& vertex : vertices) {
    const bool cubic = vertex.type == STBTT_vcubic;
    const bool quadratic = vertex.type == STBTT_vcurve;
    data += cubic ? 'C' : quadratic ? 'Q' : vertex.type == STBTT_vline ? 'L' : 'M';
    if (cubic || quadratic) point(vertex.cx, vertex.cy);
    if (cubic) point(vertex.cx1, vertex.cy1);
    point(vertex.x, vertex.y);
  }
  return data;
}

}  // namespace

Lettering::Lettering() : font_(std::make_unique<stbtt_fontinfo>()) {
  const std::string_view bytes = detail::font_files().front().bytes;
  stbtt_InitFont(font_.get(), reinterpret_cast<const unsigned char*>(bytes.data()), 0);
}

Lettering::~Lettering() = default;

const Lettering::Glyph& Lettering::glyph(char32_t character) {
  const auto [entry, is_new] = glyphs_.try_emplace(character);
  Glyph& made = entry->second;
  if (!is_new) return made;

  const int index = stbtt_FindGlyphIndex(font_.get(), std::max<int>(int(character), ' '));
  const float scale = stbtt_ScaleForMappingEmToPixels(font_.get(), 1);
  int advance = 0;
  stbtt_GetGlyphHMetrics(font_.get(), index, &advance, nullptr);
  made.advance = static_cast<float>(advance) * scale;
  stbtt_vertex* vertices = nullptr;
  const auto count = static_cast<std::size_t>(stbtt_GetGlyphShape(font_.get(), index, &vertices));
  made.outline = Outline::path(path_data({vertices, count}, scale)).value_or({});
  stbtt_FreeShape(font_.get(), vertices);
  return made;
}

float Lettering::add(DrawList& list, std::string_view text, const Label& label) {
  const float most_ems = label.max_width / (label.size * least_shrink);
  std::vector<const Glyph*> line;
  float ems = 0;
  const auto append = [&](char32_t character) {
    line.push_back(&glyph(character));
    ems += line.back()->advance;
  };
  while (!text.empty() && ems <= most_ems) append(take_character(text));
  if (ems > most_ems) {
    for (; !line.empty() && ems + glyph(U'…').advance > most_ems; line.pop_back()) {
      ems -= line.back()->advance;
    }
    append(U'…');
  }

  const float size = ems * label.size > label.max_width ? label.max_width / ems : label.size;
  Vec2 pen{label.at.x - (label.centred ? ems * size / 2 : 0), std::round(label.at.y)};
  for (const Glyph* next : line) {
    list.add({.outline = &next->outline,
              .matrix = Affine::translate(pen) * Affine::scale(size),
              .fill = label.color});
    pen.x += next->advance * size;
  }
  return ems * size;
}

}  // namespace anima::exports
