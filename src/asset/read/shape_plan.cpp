#include "asset/read/shape_plan.hpp"

#include <algorithm>
#include <array>

#include "asset/font/text_plan.hpp"
#include "core/text.hpp"
#include "figure/look/look_def.hpp"
#include "library/schema/shape_keys.hpp"
#include "shape/outline_access.hpp"
#include "shape/path/path_access.hpp"
#include "shape/shapes.hpp"

namespace anima::detail {
namespace {

/// Of every shape; one that several have comes several times.
std::span<const std::string_view> all_shape_keys() {
  static const std::vector<std::string_view> names = [] {
    std::vector<std::string_view> all;
    for (const schema::Table& shape : schema::shapes) {
      for (const schema::Key& key : shape.keys) all.push_back(key.name);
    }
    return all;
  }();
  return names;
}

/// False if there are fewer than `least` rows or more than `most`.
bool read_rows(const Field& field, std::string_view form, std::span<const Allowed> allowed,
               std::size_t least, std::size_t most, Scope scope, std::vector<Number>& numbers) {
  const std::vector<Field> rows = field.rows(form);
  if (rows.size() > most) {
    field.fault("is over the limit of " + spell_count(most) + " entries");
    return false;
  }
  if (!rows.empty() && rows.size() < least)
    field.fault("needs at least " + spell_count(least) + " entries");
  for (const Field& row : rows) read_row(row, form, allowed, scope, numbers);
  return rows.size() >= least;
}

bool read_blob(Table& table, Scope scope, ShapePlan& plan) {
  constexpr std::array lobe{any_number, any_number, not_negative};
  return read_rows(table["lobes"], "[x, y, radius]", lobe, 1, max_blob_lobes, scope, plan.numbers);
}

bool read_ribbon(Table& table, Scope scope, ShapePlan& plan) {
  const Field width = table["width"];
  if (width.is(Node::Kind::list)) {
    read_row(width, "a number or [start, end]", std::array{not_negative, not_negative}, scope,
             plan.numbers);
  } else {
    const std::size_t errors = table.report().errors();
    plan.numbers.push_back(width.formula(scope));
    const bool good = errors == table.report().errors();
    plan.numbers.push_back(good ? width.formula(scope) : Number{});
  }
  return read_rows(table["spine"], "[x, y]", std::array{any_number, any_number}, 2,
                   max_ribbon_points, scope, plan.numbers);
}

bool read_path(Table& table, Scope scope, ShapePlan& plan) {
  const Field data = table["d"];
  plan.data = data.origin();
  plan.rule = static_cast<FillRule>(table["fill_rule"].word().value_or(0));
  if (const Field view = table["view"]) {
    read_row(view, "[x, y, width, height]", std::array{any_number, any_number, positive, positive},
             scope, plan.numbers);
  }
  return data.text().has_value();
}

bool read_text_shape(Table& table, ShapePlan& plan) {
  plan.text = read_text(table);
  plan.data = table.origin()["text"];
  return plan.text != nullptr;
}

std::optional<std::array<float, 4>> view_of(std::span<const float> v) {
  return v.empty() ? std::nullopt : std::optional{std::array{v[0], v[1], v[2], v[3]}};
}

Result<Outline> make_shape(const ShapePlan& plan, std::span<const float> v, Cost& cost) {
  if (plan.text) return make_plain_text(*plan.text, v, cost);
  if (plan.name == "orb") return make_orb(v[0]);
  if (plan.name == "capsule") return make_capsule(v[0], v[1]);
  if (plan.name == "petal") return make_petal(v[0], v[1], v[2]);
  if (plan.name == "drop") return make_drop(v[0], v[1]);
  if (plan.name == "shard") {
    const auto sides = static_cast<std::size_t>(v[1]);
    if (v[3] > 0) cost.steps += sides * sides / star_side_pairs_a_step;
    return make_shard(v[0], static_cast<int>(sides), v[2], v[3]);
  }
  if (plan.name == "ring") return make_ring(v[0], v[1]);
  if (plan.name == "arc") return make_arc(v[0], v[1], v[2]);
  if (plan.name == "blob") {
    std::vector<Lobe> lobes;
    for (std::size_t i = 0; i < v.size(); i += 3) lobes.push_back({{v[i], v[i + 1]}, v[i + 2]});
    cost.steps += steps_a_lobe * lobes.size();
    return make_blob(lobes);
  }
  if (plan.name == "ribbon") {
    std::vector<Vec2> spine;
    for (std::size_t i = 2; i < v.size(); i += 2) spine.push_back({v[i], v[i + 1]});
    cost.steps += steps_a_spine_point * spine.size();
    return make_ribbon(spine, v[0], v[1]);
  }
  if (plan.name == "box") return Outline::rectangle(BoxSize{v[0], v[1]}.bounds(), v[2]);
  cost.steps += steps_a_path_byte * plan.data.node->text().size();
  return make_path(plan.data.node->text(), view_of(v), plan.rule);
}

}  // namespace

void read_row(const Field& field, std::string_view form, std::span<const Allowed> allowed,
              Scope scope, std::vector<Number>& numbers) {
  const std::vector<Field> row = field.tuple(allowed.size(), allowed.size(), form);
  for (std::size_t i = 0; i < allowed.size(); ++i) {
    numbers.push_back(row.empty() ? Number{1}
                                  : row[i].as("a number").formula(allowed[i], 1, scope));
  }
}

ShapePlan read_shape(Table& table, const Field& shape, Scope scope) {
  ShapePlan plan;
  const bool is_joint = !shape.origin() || fold_word(shape.origin().node->text()) == "none";
  const std::optional<std::size_t> which = is_joint ? std::nullopt : shape.word();
  if (is_joint) {
    table.explain(all_shape_keys(), "it belongs to a shape, and there is no \"shape\" here");
    return plan;
  }
  if (!which) {
    // Any of these may be right for the shape that was meant.
    table.excuse(all_shape_keys());
    return plan;
  }
  const schema::Table& declared = schema::shapes[*which];
  plan.name = declared.noun;
  table.declare(declared.keys);
  std::string keys;
  for (const schema::Key& key : declared.keys) {
    if (key.type == schema::Type::number) plan.numbers.push_back(table[key.name].formula(scope));
    keys.append(keys.empty() ? "" : ", ").append(key.name);
  }
  table.explain(all_shape_keys(), "shape " + in_quotes(plan.name) + " takes " + keys);
  const bool whole = plan.name == "blob"     ? read_blob(table, scope, plan)
                     : plan.name == "ribbon" ? read_ribbon(table, scope, plan)
                     : plan.name == "path"   ? read_path(table, scope, plan)
                     : plan.name == "text"   ? read_text_shape(table, plan)
                                             : true;
  return whole ? std::move(plan) : ShapePlan{};
}

Result<Outline> make_outline(const ShapePlan& plan, std::span<const float> values, Cost& cost) {
  Result<Outline> outline = make_shape(plan, values, cost);
  if (outline) cost.points += stored_points(*outline);
  return outline;
}

Result<Path> make_curves(const ShapePlan& plan, std::span<const float> values,
                         const Outline* outline, Cost& cost) {
  Path path;
  if constexpr (built_with_paths) {
    if (plan.name == "path") {
      cost.steps += steps_a_path_byte * plan.data.node->text().size();
      return parse_path(plan.data.node->text(), view_of(values));
    }
    if (plan.name == "box") {
      path.add_rectangle(BoxSize{values[0], values[1]}.bounds(), values[2]);
      return path;
    }
    if (outline != nullptr) return Path::around(*outline);
    const Result<Outline> made = make_outline(plan, values, cost);
    if (!made) return made.error();
    path = Path::around(*made);
  }
  return path;
}

float view_unit(const ShapePlan& plan, std::span<const float> values) {
  return plan.name == "path" && !values.empty() ? 2 / std::max(values[2], values[3]) : 1;
}

std::size_t stored_points(const Outline& outline) {
  return outline.points().size() + OutlineAccess::data(outline).curves.size();
}

}  // namespace anima::detail
