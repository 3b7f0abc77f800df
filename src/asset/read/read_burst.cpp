#include "asset/diagnostics/limits.hpp"
#include "asset/read/paint.hpp"
#include "asset/read/read_definitions.hpp"
#include "asset/read/shape_plan.hpp"
#include "asset/table/bound_keys.hpp"
#include "library/schema/burst_keys.hpp"

namespace anima::detail {
namespace {

Outline read_outline(Table& table, Cost& cost) {
  const Field shape = table["shape"];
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

void read_asset(const Field& field, BurstDef& burst, Cost& cost) {
  Table table(field, schema::burst, "a burst");
  burst.name = table.take_name();
  burst.outline = read_outline(table, cost);
  read_bound_keys(table, &burst);
  if (burst.outline.points().size() * static_cast<std::size_t>(burst.count) > max_drawn_points) {
    table.fault("is over the limit of " + spell_count(max_drawn_points) + " outline points a burst",
                "every particle counts");
  }
  burst.fill = read_fill(table);
  table.finish();
}

}  // namespace anima::detail
