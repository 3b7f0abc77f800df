#include "asset/font/text_plan.hpp"

#include <algorithm>
#include <map>

#include "asset/diagnostics/limits.hpp"
#include "asset/font/font_file.hpp"
#include "asset/font/shaping.hpp"
#include "core/text.hpp"
#include "shape/outline_access.hpp"
#include "shape/text/glyph_run.hpp"
#include "shape/untangle/untangled.hpp"

namespace anima::detail {
namespace {

/// Where each is among the shape's numbers.
enum TextNumber : std::uint8_t { size_at, width_at, spacing_at, line_height_at, capacity_at };

TextStyle style_of(const TextPlan& plan, std::span<const float> values) {
  return {values[size_at], plan.align, values[width_at], values[spacing_at],
          values[line_height_at]};
}

bool is_settable(const TextPlan& plan, std::span<const float> values) {
  return plan.split == TextSplit::none && values[capacity_at] > 0;
}

/// Reads `font`. False after a fault.
bool read_font_key(Table& table, TextPlan& plan) {
  const Field font = table["font"];
  // The shape's numbers have been asked for already.
  const Field room{table, table.origin()["capacity"].node, "capacity"};
  const bool wants_room =
      room && !(room.is(Node::Kind::number) && room.origin().node->number() == 0);
  plan.font_name = font.origin() ? font.name() : default_face;
  if (plan.font_name.empty()) return false;
  if (wants_room && plan.split != TextSplit::none) {
    room.fault("cannot be given with \"split\": a game cannot set a text that is split");
    return false;
  }
  if (!names_font_file(plan.font_name)) {
    plan.face = Face::builtin(plan.font_name);
    if (font.origin() || wants_room) plan.font = {plan.font_name, font.origin()};
    return true;
  }
  if (wants_room) {
    room.fault("needs a [[font]]: of a file, only the glyphs of this text are kept",
               "add a [[font]] with that \"file\", and give its name here");
    return false;
  }
  plan.face = open_face(font, plan.font_name);
  return plan.face != nullptr;
}

/// Each of the text's characters must be among the font's `characters`.
Result<void> check_kept(const TextPlan& plan, const FontDef& font) {
  for (std::size_t at = 0; at < plan.text.size();) {
    const char32_t character = next_character(plan.text, at);
    if (character == '\n' || is_invisible(character) || glyph_for(font, character) != 0) continue;
    std::string message =
        "font " + in_quotes(font.name) + " keeps no glyph for " + spell_character(character);
    if (font.face && font.face->glyph_of(character) != 0) {
      message +=
          "; add it to the \"characters\" of a [[font]], or if no game sets this text, give "
          "it capacity = 0";
    }
    return Error{message};
  }
  return {};
}

/// Of the cluster's characters, the first that the face lacks.
Error missing_glyph(const TextPlan& plan, const Face& face, std::size_t cluster) {
  std::size_t at = cluster;
  const char32_t first = next_character(plan.text, at);
  char32_t character = first;
  while (face.glyph_of(character) != 0 && at < plan.text.size()) {
    character = next_character(plan.text, at);
    if (!is_mark(character)) break;
  }
  const bool lacks = face.glyph_of(character) == 0 && (character == first || is_mark(character));
  return Error{"font " + in_quotes(plan.font_name) + " has " + (lacks ? "no" : "a damaged") +
               " glyph for " + spell_character(lacks ? character : first)};
}

Result<std::vector<PlacedGlyph>> place_glyphs(const TextPlan& plan, const FontDef* font,
                                              std::span<const float> values) {
  const TextStyle style = style_of(plan, values);
  const Face* face = font != nullptr ? font->face.get() : plan.face.get();
  if (font != nullptr && (face == nullptr || is_settable(plan, values))) {
    if (const Result<void> kept = check_kept(plan, *font); !kept) return kept.error();
  }
  std::vector<PlacedGlyph> glyphs;
  if (face != nullptr) {
    const bool apart = plan.split == TextSplit::glyph || style.spacing != 0;
    glyphs = shape_text(*face, plan.text, style, apart ? Ligatures::required : Ligatures::usual);
    const auto missing = std::ranges::find(glyphs, nullptr, &PlacedGlyph::outline);
    if (missing != glyphs.end()) return missing_glyph(plan, *face, missing->cluster);
  } else if (font != nullptr) {
    // A font from a pack has only its ready glyphs.
    TextLayout layout{*font, plan.text, style};
    for (PlacedGlyph glyph; layout.next(glyph);) glyphs.push_back(glyph);
  } else {
    return Error{"this text cannot use the [[font]] " + in_quotes(plan.font_name) +
                 ": only a part's own shape can, so name a TTF or OTF file here"};
  }
  return glyphs;
}

/// Gives the glyphs of each word one cluster: the word's first byte.
void cluster_by_word(std::string_view text, std::span<PlacedGlyph> glyphs) {
  std::vector<std::size_t> word_starts(text.size());
  for (std::size_t at = 1; at < text.size(); ++at) {
    word_starts[at] = is_space(text[at - 1]) ? at : word_starts[at - 1];
  }
  for (PlacedGlyph& glyph : glyphs) glyph.cluster = word_starts[glyph.cluster];
}

Outline join_glyphs(std::span<const PlacedGlyph> glyphs, float em, GlyphRun& run) {
  run.begin(em);
  for (const PlacedGlyph& glyph : glyphs) run.add(glyph);
  run.finish();
  if (run.outline().points().empty()) return {};
  Outline outline = OutlineAccess::copy(OutlineAccess::data(run.outline()));
  if (!OutlineAccess::data(outline).simple) untangle(outline, Lifetime::long_lived);
  return outline;
}

}  // namespace

bool has_fonts() { return true; }

std::shared_ptr<const TextPlan> read_text(Table& table) {
  auto plan = std::make_shared<TextPlan>();
  plan->align = static_cast<TextAlign>(table["align"].word().value_or(0));
  plan->split = static_cast<TextSplit>(table["split"].word().value_or(0));
  const bool has_font = read_font_key(table, *plan);
  const Field field = table["text"];
  const std::optional<std::string_view> text = field.text();
  if (!text || !has_font) return nullptr;
  if (count_characters(*text) > max_text_characters) {
    field.fault("is over the limit of " + spell_count(max_text_characters) + " characters a text");
    return nullptr;
  }
  plan->text = *text;
  std::erase(plan->text, '\r');
  std::ranges::replace(plan->text, '\t', ' ');
  return plan;
}

Result<std::vector<Outline>> make_text(const TextPlan& plan, const FontDef* font,
                                       std::span<const float> values, Cost& cost) {
  // A font with no glyphs has had its fault reported.
  if (font != nullptr && font->glyphs.empty()) return std::vector<Outline>(1);
  cost.steps += steps_a_text_byte * plan.text.size();
  Result<std::vector<PlacedGlyph>> glyphs = place_glyphs(plan, font, values);
  if (!glyphs) return glyphs.error();
  std::size_t points = 0;
  for (const PlacedGlyph& glyph : *glyphs) points += glyph.outline->points().size();
  if (points > max_drawn_points) {
    return Error{"this text is over the limit of " + spell_count(max_drawn_points) +
                 " outline points a figure"};
  }

  GlyphRun run;
  std::vector<Outline> pieces;
  if (plan.split == TextSplit::none) {
    pieces.push_back(join_glyphs(*glyphs, values[size_at], run));
    return pieces;
  }
  if (plan.split == TextSplit::word) cluster_by_word(plan.text, *glyphs);
  std::map<std::size_t, std::vector<PlacedGlyph>> by_cluster;
  for (const PlacedGlyph& glyph : *glyphs) by_cluster[glyph.cluster].push_back(glyph);
  pieces.reserve(by_cluster.size());
  for (const auto& [cluster, own] : by_cluster)
    pieces.push_back(join_glyphs(own, values[size_at], run));
  return pieces;
}

std::optional<TextPart> settable_text(const TextPlan& plan,
                                      const std::shared_ptr<const FontDef>& font,
                                      std::span<const float> values) {
  if (!font || font->glyphs.empty() || !is_settable(plan, values)) return std::nullopt;
  return TextPart{0, font, style_of(plan, values), static_cast<std::size_t>(values[capacity_at])};
}

bool builtin_face_has(std::string_view text, bool bold) {
  const std::shared_ptr<const Face> face = Face::builtin(bold ? "tuffy_bold" : default_face);
  std::string plain{text};
  std::ranges::replace_if(plain, is_space, ' ');
  const std::vector<PlacedGlyph> glyphs = shape_text(*face, plain, {}, Ligatures::usual);
  return std::ranges::find(glyphs, nullptr, &PlacedGlyph::outline) == glyphs.end();
}

}  // namespace anima::detail
