// Reads a `[[font]]`: takes its characters' glyphs from the file, and measures their kerning.

#include <algorithm>
#include <cmath>
#include <set>

#include "asset/diagnostics/limits.hpp"
#include "asset/font/font_file.hpp"
#include "asset/io/unicode.hpp"
#include "asset/read/read_definitions.hpp"
#include "asset/read/shape_plan.hpp"
#include "core/text.hpp"
#include "library/schema/text_keys.hpp"
#include "shape/pen.hpp"
#include "shape/text/lines.hpp"

namespace anima::detail {
namespace {

constexpr std::size_t max_kerning_pairs = 4'000'000;

/// The same in every font, since a font's own may be blank.
Glyph missing_box() {
  Pen pen;
  const auto frame = [&](float left, float right, float inset) {
    pen.move_to({left, inset - 0.7f});
    pen.line_to({right, inset - 0.7f});
    pen.line_to({right, -inset});
    pen.line_to({left, -inset});
  };
  frame(0.08f, 0.52f, 0);
  frame(0.46f, 0.14f, 0.06f);
  return {0, 0.6f, pen.finish(Pen::Sampling::as_needed)};
}

std::shared_ptr<const Face> read_face(const Field& field) {
  if (!field.origin()) return Face::builtin(default_face);
  const std::string path = field.name();
  if (path.empty()) return nullptr;
  const std::shared_ptr<const Face> builtin = Face::builtin(fold_word(path));
  return builtin ? builtin : open_face(field, path);
}

/// A letter that is typed as a base and an accent is kept whole too, as a game would send it.
std::set<char32_t> read_characters(const Field& field, const Face& face) {
  std::set<char32_t> characters;
  for (char32_t ascii = '!'; !field.origin() && ascii <= '~'; ++ascii) {
    if (face.glyph_of(ascii) != 0) characters.insert(ascii);
  }
  char32_t before = 0;
  for (const char32_t character : utf32_of(field.text().value_or(""))) {
    const std::optional<char32_t> whole = composed(before, character);
    const bool has_whole = whole && face.glyph_of(*whole) != 0;
    if (has_whole) characters.insert(*whole);
    before = has_whole ? *whole : character;
    if (character == '\n' || is_blank(character) || character == 0xa0) continue;
    if (is_invisible(character) || (has_whole && face.glyph_of(character) == 0)) continue;
    characters.insert(character);
  }
  return characters;
}

/// False after a fault, or once `cost` is over a limit.
bool add_glyphs(Table& table, FontDef& font, Cost& cost) {
  const Face& face = *font.face;
  const Field field = table["characters"];
  const std::set<char32_t> characters = read_characters(field, face);
  if (characters.size() + 2 > max_font_glyphs) {
    field.fault("is over the limit of " + spell_count(max_font_glyphs - 2) + " characters a font");
    return false;
  }
  const std::uint32_t space = face.glyph_of(' ');
  font.glyphs.push_back({' ', space != 0 ? face.advance(space) : 0.25f, {}});
  for (const char32_t character : characters) {
    const std::uint32_t id = character > ' ' ? face.glyph_of(character) : 0;
    const Outline* outline = id != 0 ? face.outline(id) : nullptr;
    if (outline == nullptr) {
      table.report().error(field ? field.origin().place() : name_place(table.origin()),
                           "the file of " + table.subject() + " has " +
                               (id == 0 ? "no" : "a damaged") + " glyph for " +
                               spell_character(character));
      return false;
    }
    font.glyphs.push_back({character, face.advance(id), *outline});
    cost.points += stored_points(*outline);
    cost.steps += steps_a_glyph;
    if (cost.excess()) return false;
  }
  return true;
}

/// Glyphs that may kern with each other: those of one script, and those that have none.
struct KerningGroup {
  Script script{};
  /// Indices in the font's `glyphs`. Those that have no script come last.
  std::vector<std::size_t> members{};
  /// How many of them are measured against the rest.
  std::size_t rows = 0;
};

std::vector<KerningGroup> kerning_groups(const FontDef& font) {
  std::vector<KerningGroup> groups(1);
  std::vector<std::size_t> shared;
  for (std::size_t index = 1; index < font.glyphs.size(); ++index) {
    const char32_t character = font.glyphs[index].character;
    if (is_mark(character) || font.face->glyph_of(character) == 0) continue;
    const std::optional<Script> script = Script::of(character);
    if (!script) {
      shared.push_back(index);
    } else if (script->kerns() && !script->runs_right_to_left()) {
      auto group = std::ranges::find(groups, *script, &KerningGroup::script);
      if (group == groups.end()) group = groups.insert(group, {*script});
      group->members.push_back(index);
    }
  }
  for (KerningGroup& group : groups) {
    group.rows = group.members.size() + (&group == groups.data() ? shared.size() : 0);
    group.members.insert(group.members.end(), shared.begin(), shared.end());
  }
  return groups;
}

/// HarfBuzz has no table of pairs to ask, so they are shaped and measured. The text `a a a b a c a`
/// gives both orders of each pair that the first of `members` is in.
void measure_row(std::span<const std::size_t> members, Script script, FontDef& font) {
  std::vector<std::size_t> order{members.front(), members.front()};
  for (const std::size_t other : members.subspan(1))
    order.insert(order.end(), {other, members.front()});
  std::u32string characters;
  for (const std::size_t index : order) characters += font.glyphs[index].character;
  const std::string text = utf8_of(characters);
  std::vector<ShapedGlyph> shaped;
  shaped.reserve(order.size());
  font.face->shape(text, {0, text.size(), script}, Ligatures::none, shaped);
  // A script that cannot be set one glyph to a character goes unkerned.
  if (shaped.size() != order.size()) return;
  for (std::size_t i = 1; i < order.size(); ++i) {
    const ShapedGlyph& left = shaped[i - 1];
    const float shift =
        left.advance - font.glyphs[order[i - 1]].advance + shaped[i].offset.x - left.offset.x;
    // A font unit is at least 1/16,384 of an em, so less than this is rounding.
    if (std::abs(shift) < 1e-5f || std::abs(shift) > max_font_ems) continue;
    font.kerning.push_back({KerningPair::key(order[i - 1], order[i]), shift});
  }
}

void add_kerning(const Field& characters, FontDef& font, Cost& cost) {
  const std::vector<KerningGroup> groups = kerning_groups(font);
  std::uint64_t pairs = 0;
  for (const KerningGroup& group : groups) {
    pairs += std::uint64_t{group.rows} * (2 * group.members.size() - group.rows);
  }
  if (pairs > max_kerning_pairs) {
    return characters.fault(
        "is over the limit of " + spell_count(max_kerning_pairs) + " pairs that may kern",
        "keep up to 2,000 letters of one script and symbols; Chinese and Korean do not count");
  }
  cost.steps += static_cast<std::size_t>(pairs) * steps_a_kerning_pair;
  if (cost.excess()) return;
  for (const KerningGroup& group : groups) {
    for (std::size_t row = 0; row < group.rows; ++row) {
      measure_row(std::span{group.members}.subspan(row), group.script, font);
    }
  }
  std::ranges::sort(font.kerning, {}, &KerningPair::glyphs);
}

void warn_of_direction(const Field& field, const FontDef& font) {
  const auto backward = std::ranges::find_if(font.glyphs, [](const Glyph& glyph) {
    return Script::of(glyph.character).value_or(Script{}).runs_right_to_left();
  });
  if (backward == font.glyphs.end()) return;
  field.report().warning(field.origin().place(),
                         "text that a game sets runs from left to right, and " +
                             spell_character(backward->character) + " is written the other way",
                         "the \"text\" of a part is shaped in full");
}

}  // namespace

void read_asset(const Field& field, FontDef& font, Cost& cost) {
  Table table(field, schema::font, "a font");
  font.name = table.take_name();
  if (names_font_file(font.name)) {
    table["name"].fault("would be taken for a file", "leave off the ending");
  }
  const Field characters = table["characters"];
  font.face = read_face(table["file"]);
  font.glyphs.push_back(missing_box());
  if (font.face && add_glyphs(table, font, cost)) {
    font.ascent = font.face->ascent();
    font.descent = font.face->descent();
    font.measure_glyphs();
    add_kerning(characters, font, cost);
    warn_of_direction(characters, font);
  } else {
    font.glyphs.clear();
  }
  table.finish();
}

}  // namespace anima::detail
