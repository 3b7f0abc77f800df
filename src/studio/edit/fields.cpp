#include "studio/edit/fields.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "core/text.hpp"
#include "library/schema/shape_keys.hpp"

namespace anima::studio {
namespace {

using detail::FigureDef;
using detail::Node;
using detail::Origin;
using detail::SourceMap;

constexpr Sweep share{0, 1, 0.01};
constexpr Sweep offset{-2, 2, 0.01};
constexpr Sweep angle{-180, 180, 1};
constexpr Sweep gain{0, 2, 0.01};
constexpr Sweep ratio{0.25, 12, 0.01};
constexpr Sweep decay{0, 60, 0.1};

/// Adds the fields of one table to a group.
struct TableFields {
  Field& add(std::string_view label, Origin written) {
    return group.fields.emplace_back(Field{.id = id + '/' + std::string(label),
                                           .label = std::string(label),
                                           .value = std::string(written.place().text()),
                                           .table = table,
                                           .written = written});
  }

  void add_number(std::string_view label, Origin written, double fallback, Sweep sweep) {
    Field& field = add(label, written);
    field.sweep = sweep;
    if (!written) {
      field.value = fallback;
    } else if (written.node->kind == Node::Kind::number) {
      field.value = written.node->number();
    } else if (const std::optional<double> quoted = detail::parse_number(written.node->text())) {
      field.value = *quoted;
    } else {
      field.value = std::string(written.node->text());
    }
  }

  /// `fallback` is its value when it is left out. A list gets a field for each element.
  void number(std::string_view key, double fallback, Sweep sweep) {
    const std::vector<Origin> values = table[key].list();
    if (values.size() < 2)
      return add_number(key, values.empty() ? Origin{} : values[0], fallback, sweep);
    for (std::size_t i = 0; i < values.size(); ++i) {
      add_number(std::string(key) + ' ' + std::to_string(i + 1), values[i], fallback, sweep);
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
  constexpr std::array<Sweep, 4> sweeps{share, share, Sweep{1, 12, 1}, Sweep{-90, 90, 1}};
  FieldGroup group{"Knobs"};
  for (std::size_t i = 0; i < sweeps.size(); ++i) {
    TableFields{group, id_of(figure), member.origin}.number(detail::knob_names[i], member.knobs[i],
                                                            sweeps[i]);
    group.fields.back().hint = family.knob_descriptions[i];
  }
  return group;
}

std::string family_note(const FigureDef& figure) {
  return figure.family.empty() ? "" : "Shared by every " + figure.family + ".";
}

FieldGroup envelope_fields(const detail::VoiceDef& voice, const std::string& id, Origin table) {
  FieldGroup group{"Voice: " + voice.name,
                   table.file->builtin() ? "It is built in: copy it into your library to change it."
                                         : "Shared by every figure that has this voice."};
  TableFields fields{group, id, table};
  fields.number("duration", voice.duration, {0.02, 3, 0.01});
  fields.number("attack", voice.attack, {0.001, 0.3, 0.001});
  fields.number("glide", voice.glide, {voice.allow_fall ? 0.1 : 0.94, 3, 0.01});
  if (const std::vector<Origin> vibrato = table["vibrato"].list(); vibrato.size() == 2) {
    fields.add_number("vibrato hz", vibrato[0], 0, {0, 20, 0.1});
    fields.add_number("vibrato cents", vibrato[1], 0, {0, 200, 1});
  }
  return group;
}

FieldGroup partial_fields(const detail::PartialDef& partial, const std::string& voice_id,
                          Origin table, std::size_t index) {
  FieldGroup group{"Partial " + std::to_string(index + 1)};
  TableFields fields{group, voice_id + "/partial/" + std::to_string(index + 1), table};
  fields.number("ratio", partial.ratio, ratio);
  fields.number("gain", partial.gain, gain);
  fields.number("decay", partial.decay, decay);
  fields.number("detune", partial.detune, {-100, 100, 1});
  fields.number("delay", partial.delay, {0, 0.5, 0.005});
  return group;
}

FieldGroup noise_fields(const detail::NoiseDef& noise, const std::string& voice_id, Origin table) {
  FieldGroup group{"Noise"};
  TableFields fields{group, voice_id + "/noise", table};
  fields.number("gain", noise.gain, gain);
  fields.number("ratio", noise.ratio, ratio);
  fields.number("q", noise.q, {0.25, 30, 0.05});
  fields.number("decay", noise.decay, decay);
  fields.number("grains", noise.grains, {0, 300, 1});
  return group;
}

}  // namespace

bool Field::editable() const {
  if (std::holds_alternative<std::string>(value) || !table || table.file->builtin()) return false;
  // A table made of dotted keys has no one place to add another at.
  return written || table.node->has_header || table.place().text().starts_with('{');
}

std::vector<FieldGroup> figure_fields(const SourceMap& sources, const FigureDef& figure) {
  const Origin own = sources.origin(figure);
  const detail::Family* family = sources.family(figure);
  const std::set<std::string> names = paint_names(sources, figure);
  std::vector<FieldGroup> groups;
  if (family != nullptr) groups.push_back(knob_fields(figure, *family, *sources.member(figure)));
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
  TableFields pose{groups[0], id, table};
  pose.number("x", def.x, offset);
  pose.number("y", def.y, offset);
  pose.number("rotation", def.rotation, angle);
  pose.number("scale", def.scale, {0, 3, 0.01});
  pose.number("squash", def.squash, {-1, 1, 0.01});
  pose.number("opacity", def.opacity, share);
  pose.number("depth", def.depth, {-10, 10, 1});
  pose.number("lag", def.lag, {0, 0.5, 0.005});
  if (table["repeat"]) pose.number("repeat", 1, {1, 24, 1});
  if (def.outline < 0) return groups;

  const std::string shape = detail::fold_word(table["shape"].node->text());
  TableFields look{groups.emplace_back(FieldGroup{"Shape: " + shape}), id, table};
  for (const detail::schema::Key& key : detail::schema::keys_of_shape(shape)) {
    const auto [low, high, step] = key.slider;
    if (step > 0) look.number(key.name, key.fallback, {low, high, step});
  }
  look.colors("fill", table["fill"], paint_names(sources, figure));
  if (!table["fill"]) look.add("fill", {}).value = def.fill.colors[0];
  return groups;
}

std::vector<FieldGroup> voice_fields(const SourceMap& sources, const FigureDef& figure) {
  const Origin own = sources.origin(figure);
  if (!figure.voice || !own) return {};
  std::vector<FieldGroup> groups{{"Pitch"}};
  TableFields{groups[0], id_of(figure), own}.number("pitch", figure.pitch, {55, 1'760, 1});

  const detail::VoiceDef& voice = *figure.voice;
  const Origin table = sources.origin(voice);
  if (!table) return groups;
  const std::string id = "voice/" + voice.name;
  groups.push_back(envelope_fields(voice, id, table));
  const std::vector<Origin> partials = table["partial"].list();
  for (std::size_t i = 0; i < std::min(partials.size(), voice.partials.size()); ++i) {
    groups.push_back(partial_fields(voice.partials[i], id, partials[i], i));
  }
  if (voice.noise) groups.push_back(noise_fields(*voice.noise, id, table["noise"].list().at(0)));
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
