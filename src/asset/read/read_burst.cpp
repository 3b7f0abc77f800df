#include "asset/diagnostics/limits.hpp"
#include "asset/read/paint.hpp"
#include "asset/read/read_definitions.hpp"
#include "asset/read/shape_plan.hpp"

namespace anima::detail {
namespace {

void read_range(const Field& field, Range& range, const Allowed& allowed) {
  if (!field.is(Node::Kind::list)) {
    if (const std::optional<double> both = field.number(allowed)) {
      range = {static_cast<float>(*both), static_cast<float>(*both)};
    }
    return;
  }
  const std::vector<Field> ends = field.tuple(2, 2, "a number or [low, high]");
  if (ends.empty()) return;
  const std::optional<double> low = ends[0].number(allowed);
  const std::optional<double> high = ends[1].number(allowed);
  if (!low || !high) return;
  if (*low > *high)
    return field.fault("must be [low, high], with the lower first", field.comma_hint());
  range = {static_cast<float>(*low), static_cast<float>(*high)};
}

Outline read_outline(Table& table, Cost& cost) {
  const Field shape = table.required("shape");
  if (shape && fold_word(shape.origin().node->text()) == "none") shape.fault("cannot be none");
  const ShapePlan plan = read_shape(table, shape, {});
  if (plan.name.empty()) return {};
  std::vector<float> values;
  values.reserve(plan.numbers.size());
  for (const Number& number : plan.numbers) values.push_back(static_cast<float>(number.constant));
  Result<Outline> outline = make_outline(plan, values, cost);
  if (outline) return *std::move(outline);
  table.report().error(plan.data.place(), outline.error().message());
  return {};
}

std::optional<Fill> read_fill(Table& table) {
  const FillPlan paint = PaintReader().paint(table["fill"]);
  const Gradient gradient = read_gradient(table["gradient"]);
  if (paint.empty()) return std::nullopt;
  const Paints none;
  return Palette{none, none, Faults{table.report()}}.fill(paint, gradient);
}

}  // namespace

BurstDef read_burst(const Field& field, Cost& cost) {
  Table table(field, "a burst");
  BurstDef burst;
  burst.name = table.take_name("burst");
  burst.outline = read_outline(table, cost);
  burst.count = static_cast<int>(
      table["count"].number({1, max_particles, true, "particles"}).value_or(burst.count));
  read_range(table["life"], burst.life, {.low = 0.001, .high = 3600});
  read_range(table["speed"], burst.speed, any_number);
  read_range(table["spin"], burst.spin, any_number);
  table["spread"].read(burst.spread, {.low = 0, .high = 360});
  table["direction"].read(burst.direction, any_number);
  table["gravity"].read(burst.gravity, any_number);
  table["drag"].read(burst.drag, not_negative);
  burst.fill = read_fill(table);
  table.finish();
  return burst;
}

}  // namespace anima::detail
