#include <algorithm>

#include "asset/diagnostics/limits.hpp"
#include "asset/read/blueprint.hpp"
#include "asset/read/read_waivers.hpp"
#include "core/text.hpp"
#include "library/schema/figure_keys.hpp"

namespace anima::detail {
namespace {

std::vector<Reference> read_clip_list(const Field& field) {
  if (!field.origin()) return {{"breathe", {}}, {"wake", {}}, {"release", {}}};
  std::vector<Reference> clips;
  const std::vector<Field> items = field.items();
  if (items.size() > max_figure_clips) {
    field.fault("is over the limit of " + spell_count(max_figure_clips) + " clips a figure");
    return clips;
  }
  std::set<std::string> seen;
  for (const Field& item : items) {
    Reference clip = item.as("a name").reference();
    if (clip.name.empty()) continue;
    if (seen.insert(clip.name).second) {
      clips.push_back(std::move(clip));
    } else {
      item.fault("lists " + in_quotes(clip.name) + " twice");
    }
  }
  return clips;
}

/// The keys that figures, families and members all have, paints aside.
Variant read_variant(Table& table, double pitch = schema::pitch_key.fallback) {
  Variant variant;
  variant.name = table.take_name();
  variant.title = table["title"].prose();
  variant.line = table["line"].prose();
  variant.pitch = static_cast<float>(table["pitch"].number().value_or(pitch));
  variant.origin = table.origin();
  read_waivers(table);
  return variant;
}

void read_body(Table& table, PaintReader& painter, Blueprint& blueprint) {
  blueprint.subject = table.subject();
  blueprint.origin = table.origin();
  blueprint.clips = read_clip_list(table["clips"]);
  blueprint.voice = table["voice"].reference();
  blueprint.haptic = table["haptic"].reference();
  blueprint.burst = table["burst"].reference();
  blueprint.machine = table["machine"].reference();
  blueprint.glow = painter.glow(table["glow"]);
  blueprint.paints = painter.paints(table["paints"]);
  read_parts(table, painter, blueprint);
  read_constraints(table, blueprint);
}

void read_knob_descriptions(const Field& field, Family& family) {
  const std::optional<Field> written = field.table();
  if (!written) return;
  Table table(*written, schema::knob_descriptions, field.subject());
  for (std::size_t i = 0; i < knob_names.size(); ++i) {
    family.knob_descriptions[i] = table[knob_names[i]].prose();
  }
  table.finish();
}

void read_member(const Field& field, const Variant& common, PaintReader& painter,
                 Blueprint& blueprint) {
  Table table(field, schema::member, "a member");
  Variant variant = read_variant(table, common.pitch);
  const std::optional<double> number = table["number"].number();
  Member member{variant.name, static_cast<int>(number.value_or(-1)), {}, table.origin()};
  member.knobs = derived_knobs(std::max(member.number, 0));
  for (std::size_t i = 0; i < knob_names.size(); ++i) {
    member.knobs[i] = table[knob_names[i]].number().value_or(member.knobs[i]);
  }
  variant.rarity = schema::rarities[table["rarity"].word().value_or(0)];
  variant.glow = painter.glow(table["glow"]);
  variant.paints = painter.overrides(table["paints"]);
  variant.fingerprint = fingerprint(*table.origin().node, common.fingerprint);
  table.finish();
  blueprint.variants.push_back(std::move(variant));
  blueprint.family->members.push_back(std::move(member));
}

}  // namespace

Blueprint read_figure(const Field& field) {
  Table table(field, schema::figure, "a figure");
  Blueprint blueprint;
  PaintReader painter;
  Variant& variant = blueprint.variants.emplace_back(read_variant(table));
  variant.fingerprint = fingerprint(*table.origin().node);
  read_body(table, painter, blueprint);
  table.finish();
  return blueprint;
}

Blueprint read_family(const Field& field) {
  Table table(field, schema::family, "a family");
  Variant common = read_variant(table);
  for (const Node& entry : table.origin().node->items()) {
    if (entry.key() != "member") common.fingerprint = fingerprint(entry, common.fingerprint);
  }
  Blueprint blueprint;
  Family& family = blueprint.family.emplace();
  family.name = common.name;
  family.title = common.title;
  family.line = common.line;
  family.origin = table.origin();
  PaintReader painter;
  read_body(table, painter, blueprint);
  for (const PartPlan& part : blueprint.parts) family.shapes.push_back(part.shape.name);
  read_knob_descriptions(table["knobs"], family);

  for (const Field& member : table["member"].tables(max_figures, "figures")) {
    read_member(member, common, painter, blueprint);
  }
  table.finish();
  return blueprint;
}

}  // namespace anima::detail
