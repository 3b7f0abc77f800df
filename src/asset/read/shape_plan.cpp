#include "asset/read/shape_plan.hpp"

#include <algorithm>
#include <array>

#include "core/text.hpp"
#include "shape/outline_access.hpp"
#include "shape/shapes.hpp"

namespace anima::detail {
namespace {

constexpr std::array<std::string_view, 10> shape_names{
    "orb", "capsule", "petal", "drop", "shard", "ring", "arc", "blob", "ribbon", "path"};

constexpr std::array<std::string_view, 14> shape_keys{
    "radius",    "length", "width", "point", "sides", "round", "notch",
    "thickness", "sweep",  "lobes", "spine", "d",     "view",  "fill_rule"};

constexpr std::array plain_key_table{
    PlainKey{"orb", "radius", 1},
    PlainKey{"capsule", "length", 2},
    PlainKey{"capsule", "width", 0.5},
    PlainKey{"petal", "length", 1},
    PlainKey{"petal", "width", 0.5},
    PlainKey{"petal", "point", 0.5, share},
    PlainKey{"drop", "length", 1.5},
    PlainKey{"drop", "width", 1},
    PlainKey{"shard", "radius", 1},
    PlainKey{"shard",
             "sides",
             5,
             {.low = 3, .high = max_shard_sides, .whole = true, .limit_of = "sides"}},
    PlainKey{"shard", "round", 0, share},
    PlainKey{"shard", "notch", 0, share},
    PlainKey{"ring", "radius", 1},
    PlainKey{"ring", "thickness", 0.2},
    PlainKey{"arc", "radius", 1},
    PlainKey{"arc", "thickness", 0.2},
    PlainKey{"arc", "sweep", 180, {.low = 0, .high = 360}},
};

/// Appends one number for each of `allowed`, whatever is wrong with `field`.
void read_row(const Field& field, std::string_view form, std::span<const Allowed> allowed,
              Scope scope, std::vector<Number>& numbers) {
  const std::vector<Field> row = field.tuple(allowed.size(), allowed.size(), form);
  for (std::size_t i = 0; i < allowed.size(); ++i) {
    numbers.push_back(row.empty() ? Number{1}
                                  : row[i].as("a number").formula(allowed[i], 1, scope));
  }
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
  return read_rows(table.required("lobes"), "[x, y, radius]", lobe, 1, max_blob_lobes, scope,
                   plan.numbers);
}

bool read_ribbon(Table& table, Scope scope, ShapePlan& plan) {
  const Field width = table["width"];
  if (width.is(Node::Kind::list)) {
    read_row(width, "a number or [start, end]", std::array{not_negative, not_negative}, scope,
             plan.numbers);
  } else {
    const std::size_t errors = table.report().errors();
    plan.numbers.push_back(width.formula(not_negative, 0.2, scope));
    const bool good = errors == table.report().errors();
    plan.numbers.push_back(good ? width.formula(not_negative, 0.2, scope) : Number{});
  }
  return read_rows(table.required("spine"), "[x, y]", std::array{any_number, any_number}, 2,
                   max_ribbon_points, scope, plan.numbers);
}

bool read_path(Table& table, Scope scope, ShapePlan& plan) {
  constexpr std::array<std::string_view, 2> rules{"nonzero", "evenodd"};
  const Field data = table.required("d");
  plan.data = data.origin();
  plan.rule = static_cast<FillRule>(table["fill_rule"].word(rules).value_or(0));
  if (const Field view = table["view"]) {
    read_row(view, "[x, y, width, height]", std::array{any_number, any_number, positive, positive},
             scope, plan.numbers);
  }
  return data.text().has_value();
}

Result<Outline> make_shape(const ShapePlan& plan, std::span<const float> v, Cost& cost) {
  if (plan.name == "orb") return make_orb(v[0]);
  if (plan.name == "capsule") return make_capsule(v[0], v[1]);
  if (plan.name == "petal") return make_petal(v[0], v[1], v[2]);
  if (plan.name == "drop") return make_drop(v[0], v[1]);
  if (plan.name == "shard") return make_shard(v[0], static_cast<int>(v[1]), v[2], v[3]);
  if (plan.name == "ring") return make_ring(v[0], v[1]);
  if (plan.name == "arc") return make_arc(v[0], v[1], v[2]);
  if (plan.name == "blob") {
    std::vector<Lobe> lobes;
    for (std::size_t i = 0; i < v.size(); i += 3) lobes.push_back({{v[i], v[i + 1]}, v[i + 2]});
    cost.steps += 5'000 * lobes.size();
    return make_blob(lobes);
  }
  if (plan.name == "ribbon") {
    std::vector<Vec2> spine;
    for (std::size_t i = 2; i < v.size(); i += 2) spine.push_back({v[i], v[i + 1]});
    cost.steps += 500 * spine.size();
    return make_ribbon(spine, v[0], v[1]);
  }
  std::optional<std::array<float, 4>> view;
  if (!v.empty()) view = {v[0], v[1], v[2], v[3]};
  cost.steps += 8 * plan.data.node->text().size();
  return make_path(plan.data.node->text(), view, plan.rule);
}

}  // namespace

std::span<const PlainKey> plain_shape_keys() { return plain_key_table; }

ShapePlan read_shape(Table& table, const Field& shape, Scope scope) {
  ShapePlan plan;
  const bool is_joint = !shape.origin() || fold_word(shape.origin().node->text()) == "none";
  const std::optional<std::size_t> which = is_joint ? std::nullopt : shape.word(shape_names);
  if (is_joint) {
    table.explain(shape_keys, "it belongs to a shape, and there is no \"shape\" here");
    return plan;
  }
  if (!which) {
    // Any of these may be right for the shape that was meant.
    for (const std::string_view key : shape_keys) static_cast<void>(table[key]);
    return plan;
  }
  plan.name = shape_names[*which];
  std::string keys;
  for (const PlainKey& plain : plain_key_table) {
    if (plain.shape != plan.name) continue;
    plan.numbers.push_back(table[plain.key].formula(plain.allowed, plain.fallback, scope));
    keys.append(keys.empty() ? "" : ", ").append(plain.key);
  }
  table.explain(shape_keys, keys.empty() ? "it belongs to another shape"
                                         : "shape " + in_quotes(plan.name) + " takes " + keys);
  const bool whole = plan.name == "blob"     ? read_blob(table, scope, plan)
                     : plan.name == "ribbon" ? read_ribbon(table, scope, plan)
                     : plan.name == "path"   ? read_path(table, scope, plan)
                                             : true;
  return whole ? std::move(plan) : ShapePlan{};
}

Result<Outline> make_outline(const ShapePlan& plan, std::span<const float> values, Cost& cost) {
  Result<Outline> outline = make_shape(plan, values, cost);
  if (outline) cost.points += stored_points(*outline);
  return outline;
}

std::size_t stored_points(const Outline& outline) {
  return outline.points().size() + OutlineAccess::data(outline).curves.size();
}

}  // namespace anima::detail
