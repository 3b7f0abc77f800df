#include "lettering.hpp"

#define STB_TRUETYPE_IMPLEMENTATION
#include <stb/stb_truetype.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <iterator>
#include <span>
#include <string>

namespace updraft {
namespace {

std::string pair(int x, int y) { return std::to_string(x) + ',' + std::to_string(y) + ' '; }

Outline outline_of(const stbtt_fontinfo& font, int letter) {
  stbtt_vertex* steps = nullptr;
  const int count = stbtt_GetCodepointShape(&font, letter, &steps);
  std::string path;
  for (const stbtt_vertex& step : std::span(steps, count)) {
    if (step.type == STBTT_vmove) path += 'M';
    if (step.type == STBTT_vline) path += 'L';
    if (step.type == STBTT_vcurve) path += 'Q' + pair(step.cx, step.cy);
    if (step.type == STBTT_vcubic) path += 'C' + pair(step.cx, step.cy) + pair(step.cx1, step.cy1);
    path += pair(step.x, step.y);
  }
  stbtt_FreeShape(&font, steps);
  return Outline::path(path).value_or({});
}

}  // namespace

Result<Lettering> Lettering::load(const std::filesystem::path& font) {
  std::ifstream file(font, std::ios::binary);
  const std::string bytes(std::istreambuf_iterator<char>(file), {});
  stbtt_fontinfo info{};
  if (bytes.empty() ||
      stbtt_InitFont(&info, reinterpret_cast<const unsigned char*>(bytes.data()), 0) == 0) {
    return Error("cannot read the font " + font.string());
  }
  Lettering lettering;
  lettering.ems_a_unit_ = stbtt_ScaleForMappingEmToPixels(&info, 1);
  for (int letter = ' '; letter <= '~'; ++letter) {
    int advance = 0;
    stbtt_GetCodepointHMetrics(&info, letter, &advance, nullptr);
    lettering.glyphs_[letter] = {outline_of(info, letter), static_cast<float>(advance)};
  }
  return lettering;
}

const Lettering::Glyph& Lettering::glyph(char letter) const {
  return glyphs_[letter >= ' ' && letter <= '~' ? letter : '?'];
}

float Lettering::width(std::string_view text, float size) const {
  float units = 0;
  for (const char letter : text) units += glyph(letter).advance;
  return units * ems_a_unit_ * size;
}

void Lettering::add(DrawList& list, std::string_view text, const Label& label) const {
  const float scale = ems_a_unit_ * label.size;
  Vec2 pen = label.at - Vec2{width(text, label.size) * label.anchor, 0};
  for (const char letter : text) {
    list.add({.outline = &glyph(letter).outline,
              .matrix = Affine::translate(pen) * Affine::scale(scale, -scale),
              .fill = label.color});
    pen.x += glyph(letter).advance * scale;
  }
}

void Lettering::add_lines(DrawList& list, std::string_view text, Label label, float measure) const {
  // Lines of about one length, so that no word is left alone on the last.
  const float whole = width(text, label.size);
  measure = std::min(measure, whole / std::ceil(whole / measure) + 3 * label.size);
  for (; !text.empty(); label.at.y += label.size * 1.5f) {
    std::string_view line = text;
    while (width(line, label.size) > measure && line.rfind(' ') != std::string_view::npos) {
      line = line.substr(0, line.rfind(' '));
    }
    add(list, line, label);
    text.remove_prefix(std::min(line.size() + 1, text.size()));
  }
}

}  // namespace updraft
