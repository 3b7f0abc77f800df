#include "asset/read/look_plan.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "asset/diagnostics/limits.hpp"
#include "core/text.hpp"
#include "library/schema/look_keys.hpp"

namespace anima::detail {
namespace {

constexpr std::array point{any_number, any_number};

/// Nothing if the field is absent.
std::vector<Number> row_of(const Field& field, std::string_view form,
                           std::span<const Allowed> allowed, Scope scope) {
  std::vector<Number> numbers;
  if (field) read_row(field, form, allowed, scope, numbers);
  return numbers;
}

/// Warns if the feature that a written key needs is not `built`.
void need(const Field& field, bool built, std::string_view feature) {
  if (field && !built) warn_of_missing_feature(field, feature);
}

void warn_of_idle_key(const Field& field, std::string_view reason) {
  if (!field) return;
  field.report().warning(field.origin().place(),
                         field.subject().append(" does nothing: ").append(reason));
}

void read_stops(const Field& field, PaintReader& painter, Scope scope, PlacedPlan& plan) {
  const std::vector<Field> rows = field.rows("[offset, colour]");
  if (rows.size() > max_ink_stops) {
    return field.fault("is over the limit of " + spell_count(max_ink_stops) + " stops");
  }
  double before = 0;
  for (const Field& row : rows) {
    const std::vector<Field> stop = row.tuple(2, 2, "[offset, colour]");
    if (stop.empty()) continue;
    Number offset = stop[0].as("an offset").formula(share, before, scope);
    if (offset.constant < before) {
      stop[0].as("offsets").fault("cannot fall, and " + spell_number(offset.constant) +
                                  " follows " + spell_number(before));
    }
    before = offset.constant;
    if (std::optional<Stop> color = painter.stop(stop[1].as("a colour"))) {
      plan.offsets.push_back(std::move(offset));
      plan.colors.push_back(*std::move(color));
    }
  }
}

void read_placed(const Field& field, const Field& paint, PaintReader& painter, Scope scope,
                 InkPlan& ink) {
  need(field, built_with_masks, "masks");
  Table table(field, schema::placed_gradient, field.subject());
  auto plan = std::make_unique<PlacedPlan>();
  ink.kind = read_gradient(table["kind"]);
  plan->from = row_of(table["from"], "[x, y]", point, scope);
  plan->to = row_of(table["to"], "[x, y]", point, scope);
  const Field focus = table["focus"];
  plan->focus = row_of(focus, "[x, y]", point, scope);
  if (focus && ink.kind == Gradient::linear) {
    focus.fault("cannot be given: only a radial gradient has one", "add kind = \"radial\"");
  }
  plan->transform = row_of(table["matrix"], "[a, b, c, d, e, f]", std::array<Allowed, 6>{}, scope);
  const Field stops = paint.origin() ? table["stops"] : table.required("stops");
  read_stops(stops, painter, scope, *plan);
  if (stops) warn_of_idle_key(paint, "the gradient has its own \"stops\"");
  table.finish();
  ink.placed = std::move(plan);
}

FormPlan read_form(const Field& field, Origin part, bool sound, Scope scope) {
  FormPlan plan{std::string(field.key()), field.origin(), {}};
  if (field.is(Node::Kind::text)) {
    plan.shape.name = "path";
    plan.shape.data = field.origin();
    plan.shares_view = true;
  } else if (!field.is(Node::Kind::table)) {
    field.mismatch("path data in quotes, or a table of a shape's keys");
  } else if (sound || plan.origin["shape"]) {
    Table table(field, schema::form, "form " + in_quotes(plan.name));
    if (!plan.origin["shape"]) table.inherit(part);
    const Field shape = table["shape"];
    if (shape && fold_word(shape.origin().node->text()) == "none") shape.fault("cannot be none");
    plan.shape = read_shape(table, shape, scope);
    table.finish();
  }
  return plan;
}

std::vector<FormPlan> read_forms(const Field& field, Origin part, bool sound, Scope scope) {
  std::vector<FormPlan> forms;
  const std::optional<Field> written = field.table();
  if (!written) return forms;
  if (written->origin().node->size > max_forms) {
    field.fault("is over the limit of " + spell_count(max_forms) + " forms a part");
    return forms;
  }
  const Table table(*written);
  for (const Field& entry : table.entries()) {
    if (entry.key().empty() || entry.key().size() > max_name_bytes) {
      entry.fault("must have a name of 1 to " + spell_count(max_name_bytes) + " bytes");
    }
    FormPlan form = read_form(entry, part, sound, scope);
    if (!form.shape.name.empty()) forms.push_back(std::move(form));
  }
  std::ranges::sort(forms, {}, &FormPlan::name);
  return forms;
}

void read_stroke(Table& table, bool is_joint, PaintReader& painter, Scope scope, LookPlan& plan) {
  const Field stroke = table["stroke"];
  const Field gradient = table["stroke_gradient"];
  plan.stroke = read_ink(stroke, gradient, painter, scope);
  for (const Field& length : table["dash"].as("a length").items()) {
    if (plan.dash.size() == max_dash_lengths) {
      table["dash"].fault("is over the limit of " + spell_count(max_dash_lengths) + " lengths");
      break;
    }
    plan.dash.push_back(length.formula(scope));
  }
  plan.trim = row_of(table["trim"], "[start, end]", std::array{share, share}, scope);

  const Field given = stroke.origin() ? stroke : gradient;
  need(given, built_with_strokes, "strokes");
  if (is_joint) warn_of_idle_key(given, "there is no \"shape\" here");
  if (stroke.origin() || plan.stroke.placed) return;
  warn_of_idle_key(gradient, "there is no \"stroke\" here");
  for (const schema::Key& key : schema::line_keys) {
    warn_of_idle_key(table[key.name], "there is no \"stroke\" here");
  }
}

}  // namespace

InkPlan read_ink(const Field& paint, const Field& gradient, PaintReader& painter, Scope scope) {
  InkPlan ink;
  ink.paint = painter.paint(paint);
  if (gradient.is(Node::Kind::table)) {
    read_placed(gradient, paint, painter, scope, ink);
  } else {
    ink.kind = read_gradient(gradient);
  }
  return ink;
}

std::unique_ptr<const LookPlan> read_look(Table& table, const ShapePlan& shape, bool sound,
                                          PaintReader& painter, Scope scope) {
  auto plan = std::make_unique<LookPlan>();
  const bool is_joint = sound && shape.name.empty();
  read_bound_keys(table, schema::look.keys, &plan->fixed, scope, &plan->formulas);
  read_stroke(table, is_joint, painter, scope, *plan);
  plan->pivot = row_of(table["pivot"], "[x, y]", point, scope);

  const Field mask = table["mask"];
  static_cast<void>(mask.name());
  if (!mask.origin()) warn_of_idle_key(table["mask_invert"], "there is no \"mask\" here");
  const Field forms = table["forms"];
  if (forms && is_joint) {
    forms.fault("cannot be given: there is no \"shape\" here to morph");
  } else {
    plan->forms = read_forms(forms, table.origin(), sound, scope);
  }

  need(forms, built_with_morphs, "morphs");
  for (const std::string_view key : {"mask", "group", "blend"}) {
    need(table[key], built_with_masks, "masks");
  }
  for (const std::string_view key : {"scale_x", "scale_y", "skew", "pivot", "hidden"}) {
    need(table[key], built_with_looks, "morphs");
  }
  return plan;
}

}  // namespace anima::detail
