#include "studio/edit/fields.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <set>

#include "asset/edit/toml_editor.hpp"
#include "core/text.hpp"
#include "export/output/markup.hpp"
#include "library/schema/figure_keys.hpp"
#include "studio/preview/drawing.hpp"

namespace anima::studio {
namespace {

namespace schema = detail::schema;
using detail::FigureDef;
using detail::Node;
using detail::Origin;
using detail::SourceMap;

std::string toml_of(double number) { return exports::decimal(number, 5); }
std::string toml_of(Color color) { return '"' + css_color(color) + '"'; }

/// Adds the fields of one table to a group.
struct TableFields {
  Field& add(std::string_view label, Origin written) {
    return group.fields.emplace_back(Field{.id = id + '/' + std::string(label),
                                           .label = std::string(label),
                                           .value = std::string(written.place().text()),
                                           .table = table,
                                           .written = written});
  }

  Field& add_number(std::string_view label, Origin written, double fallback,
                    schema::Slider slider) {
    Field& field = add(label, written);
    field.slider = slider;
    if (!written) {
      field.value = fallback;
    } else if (written.node->kind == Node::Kind::number) {
      field.value = written.node->number();
    } else if (const std::optional<double> quoted = detail::parse_number(written.node->text())) {
      field.value = *quoted;
    } else {
      field.value = std::string(written.node->text());
    }
    return field;
  }

  /// `fallback` is its value when it is left out. A list gets a field for each element.
  void number(const schema::Key& key, double fallback) {
    const std::vector<Origin> values = table[key.name].list();
    for (std::size_t i = 0; i < std::max<std::size_t>(values.size(), 1); ++i) {
      const std::string place = values.size() > 1 ? ' ' + std::to_string(i + 1) : "";
      const Origin written = values.empty() ? Origin{} : values[i];
      add_number(std::string(key.name) + place, written, fallback, key.slider).help = key.help;
    }
  }

  /// Each of the keys that has a slider, and is written or has a default.
  void numbers(std::span<const schema::Key> keys, std::string_view except = {}) {
    for (const schema::Key& key : keys) {
      const bool has_value = table[key.name] || key.presence == schema::Presence::defaulted;
      if (key.slider.step > 0 && has_value && key.name != except) number(key, key.fallback);
    }
  }

  /// Each of the keys that is a colour or a fill, and is written or has a colour for its default.
  void fills(std::span<const schema::Key> keys, const std::set<std::string>& paints) {
    for (const schema::Key& key : keys) {
      if (key.type != schema::Type::fill && key.type != schema::Type::color) continue;
      colors(key.name, table[key.name], paints);
      std::string fallback{key.fallback_toml};
      std::erase(fallback, '"');
      const Result<Color> color = parse_color(fallback);
      if (!table[key.name] && color) add(key.name, {}).value = *color;
    }
  }

  /// A colour, or each of a gradient's. `paints` are names that stand for other fills.
  void colors(std::string_view key, Origin fill, const std::set<std::string>& paints = {}) {
    const std::vector<Origin> stops = fill.list();
    for (std::size_t i = 0; i < stops.size(); ++i) {
      const std::string place = stops.size() > 1 ? ' ' + std::to_string(i + 1) : "";
      const std::string_view text = stops[i].node->text();
      const Result<Color> color = parse_color(text);
      Field& field = add(std::string(key) + place, stops[i]);
      field.value = std::string(text);
      if (color && !paints.contains(detail::fold_word(text))) field.value = *color;
    }
  }

  FieldGroup& group;
  std::string id;
  Origin table;
};

std::string id_of(const FigureDef& figure) { return "figure/" + figure.name; }

/// Of the table that holds the figure's parts.
std::string owner_id(const FigureDef& figure) {
  return figure.family.empty() ? id_of(figure) : "family/" + figure.family;
}

std::span<const Node> paints_of(Origin table) {
  const Origin paints = table["paints"];
  return paints ? paints.node->items() : std::span<const Node>{};
}

std::set<std::string> paint_names(const SourceMap& sources, const FigureDef& figure) {
  const detail::Family* family = sources.family(figure);
  std::set<std::string> names;
  for (const Origin table : {sources.origin(figure), family ? family->origin : Origin{}}) {
    for (const Node& paint : paints_of(table)) names.emplace(paint.key());
  }
  return names;
}

/// A table's glow and paints, except those that `over` writes too.
void add_colors(FieldGroup& group, const std::string& id, Origin table, Origin over,
                const std::set<std::string>& names) {
  if (!over["glow"]) TableFields{group, id, table}.colors("glow", table["glow"], names);
  for (const Node& paint : paints_of(table)) {
    if (over["paints"][paint.key()]) continue;
    TableFields{group, id + "/paints", table}.colors(paint.key(), {table.file, &paint});
  }
}

FieldGroup knob_fields(const FigureDef& figure, const detail::Family& family,
                       const detail::Member& member) {
  FieldGroup group{"Knobs"};
  for (std::size_t i = 0; i < detail::knob_names.size(); ++i) {
    const schema::Key& key = *schema::member.find(detail::knob_names[i]);
    TableFields{group, id_of(figure), member.origin}.number(key, member.knobs[i]);
    group.fields.back().hint = family.knob_descriptions[i];
  }
  return group;
}

/// A group for each table that is written under `owner`, such as a voice's partials and its noise.
void add_inner_tables(std::vector<FieldGroup>& groups, const std::string& owner_id, Origin owner,
                      std::span<const schema::Key> keys, const std::set<std::string>& paints) {
  for (const schema::Key& key : keys) {
    if (key.inner == nullptr) continue;
    const std::vector<Origin> tables = owner[key.name].list();
    for (std::size_t i = 0; i < tables.size(); ++i) {
      std::string title{key.name};
      std::string id = owner_id + '/' + title;
      title[0] = static_cast<char>(std::toupper(title[0]));
      if (key.type == schema::Type::tables) {
        title += ' ' + std::to_string(i + 1);
        // With the count in its id, a value that was meant for an earlier list is refused.
        id += '/' + std::to_string(i + 1) + " of " + std::to_string(tables.size());
      }
      TableFields fields{groups.emplace_back(FieldGroup{title}), id, tables[i]};
      fields.numbers(key.inner->keys);
      fields.fills(key.inner->keys, paints);
      if (groups.back().fields.empty()) groups.pop_back();
    }
  }
}

std::string family_note(const FigureDef& figure) {
  return figure.family.empty() ? "" : "Shared by every " + figure.family + ".";
}

FieldGroup envelope_fields(const detail::VoiceDef& voice, const std::string& id, Origin table) {
  FieldGroup group{"Voice: " + voice.name,
                   table.file->builtin() ? "It is built in: copy it into your library to change it."
                                         : "Shared by every figure that has this voice."};
  TableFields fields{group, id, table};
  fields.numbers(schema::voice.keys);
  const auto glide = std::ranges::find(group.fields, "glide", &Field::label);
  if (voice.allow_fall && glide != group.fields.end()) glide->slider.low = 0.1;
  if (const std::vector<Origin> vibrato = table["vibrato"].list(); vibrato.size() == 2) {
    fields.add_number("vibrato hz", vibrato[0], 0, {0, 20, 0.1});
    fields.add_number("vibrato cents", vibrato[1], 0, {0, 200, 1});
  }
  return group;
}

}  // namespace

bool Field::editable() const {
  if (std::holds_alternative<std::string>(value) || !table || table.file->builtin()) return false;
  return written || takes_keys(table);
}

std::string Field::present_toml() const {
  const auto* color = std::get_if<Color>(&value);
  return color != nullptr ? toml_of(*color) : toml_of(std::get<double>(value));
}

Result<std::string> Field::toml_for(const NewValue& wanted) const {
  const auto* old = std::get_if<Color>(&value);
  const auto* color = std::get_if<Color>(&wanted);
  if (old != nullptr && color != nullptr)
    return toml_of(Color{color->r, color->g, color->b, old->a});
  const auto* number = std::get_if<double>(&wanted);
  // Past this a whole number is not TOML.
  constexpr double largest = 1e15;
  if (old == nullptr && number != nullptr && std::abs(*number) < largest) return toml_of(*number);
  return Error(label + (old != nullptr ? " takes a colour" : " takes a number of ordinary size"));
}

std::vector<FieldGroup> figure_fields(const SourceMap& sources, const FigureDef& figure) {
  const Origin own = sources.origin(figure);
  const detail::Family* family = sources.family(figure);
  const std::set<std::string> names = paint_names(sources, figure);
  std::vector<FieldGroup> groups;
  if (!own) return groups;
  if (family != nullptr) groups.push_back(knob_fields(figure, *family, *sources.member(figure)));
  groups.push_back({"Figure", family_note(figure)});
  TableFields{groups.back(), owner_id(figure), family != nullptr ? family->origin : own}.numbers(
      schema::figure.keys, schema::pitch_key.name);
  add_colors(groups.emplace_back(FieldGroup{"Colours"}), id_of(figure), own, {}, names);
  if (family != nullptr) {
    groups.push_back({"Family colours", family_note(figure)});
    add_colors(groups.back(), owner_id(figure), family->origin, own, names);
  }
  std::erase_if(groups, [](const FieldGroup& group) { return group.fields.empty(); });
  return groups;
}

std::vector<FieldGroup> part_fields(const SourceMap& sources, const FigureDef& figure, int part) {
  const Origin table = sources.part(figure, part);
  if (!table) return {};
  const detail::PartDef& def = figure.parts[static_cast<std::size_t>(part)];
  const std::string name{table["name"].node->text()};
  const std::string id = owner_id(figure) + "/part/" + name;

  std::vector<FieldGroup> groups{{"Part: " + name, family_note(figure)}};
  if (def.copy >= 0) groups[0].note = "Every copy changes together. " + groups[0].note;
  TableFields{groups[0], id, table}.numbers(schema::part.keys);
  const std::set<std::string> paints = paint_names(sources, figure);
  if (def.outline >= 0) {
    const std::string shape = detail::fold_word(table["shape"].node->text());
    TableFields look{groups.emplace_back(FieldGroup{"Shape: " + shape}), id, table};
    look.numbers(schema::keys_of_shape(shape));
    look.fills(schema::part.keys, paints);
  }
  add_inner_tables(groups, id, table, schema::part.keys, paints);
  return groups;
}

std::vector<FieldGroup> voice_fields(const SourceMap& sources, const FigureDef& figure) {
  const Origin own = sources.origin(figure);
  if (!figure.voice || !own) return {};
  std::vector<FieldGroup> groups{{"Pitch"}};
  TableFields{groups[0], id_of(figure), own}.number(schema::pitch_key, figure.pitch);

  const detail::VoiceDef& voice = *figure.voice;
  const Origin table = sources.origin(voice);
  if (!table) return groups;
  const std::string id = "voice/" + voice.name;
  groups.push_back(envelope_fields(voice, id, table));
  add_inner_tables(groups, id, table, schema::voice.keys, {});
  return groups;
}

Result<Field> find_field(const SourceMap& sources, const FigureDef& figure, std::string_view id) {
  std::optional<Field> found;
  const auto search = [&](const std::vector<FieldGroup>& groups) {
    for (const FieldGroup& group : groups) {
      const auto field = std::ranges::find(group.fields, id, &Field::id);
      if (field != group.fields.end() && field->editable()) found = *field;
    }
  };
  search(figure_fields(sources, figure));
  search(voice_fields(sources, figure));
  for (std::size_t i = 0; i < figure.parts.size() && !found; ++i) {
    if (figure.parts[i].copy <= 0) search(part_fields(sources, figure, static_cast<int>(i)));
  }
  if (found) return *found;
  return Error("figure " + detail::in_quotes(figure.name) + " has no value " +
               detail::in_quotes(id) + " that can be changed here");
}

}  // namespace anima::studio
