#include "asset/build/figure_builder.hpp"

#include <algorithm>

#include "asset/build/constraints.hpp"
#include "asset/build/hierarchy.hpp"
#include "asset/diagnostics/limits.hpp"
#include "asset/toml/hash.hpp"
#include "core/text.hpp"

namespace anima::detail {
namespace {

/// The values that an expression saw: "here count = 5, i = 2".
std::string spell_variables(const Number::Formula& formula, const Variables& variables) {
  std::string text;
  const auto mention = [&](std::size_t index, std::string_view name, double value) {
    if (!formula.expression.program().reads(index)) return;
    text.append(text.empty() ? "here " : ", ").append(name).append(" = ") += spell_number(value);
  };
  for (std::size_t i = 0; i < knob_names.size(); ++i) {
    mention(i, knob_names[i], variables.knobs[i]);
  }
  mention(Variables::i_index, "i", variables.i);
  mention(Variables::n_index, "n", variables.n);
  return text;
}

const FillPlan& glow_of(const Blueprint& blueprint, const Variant& variant) {
  return variant.glow.empty() ? blueprint.glow : variant.glow;
}

/// A figure with no parts yet.
FigureDef start_figure(const Blueprint& blueprint, std::size_t index, const Palette& palette) {
  const Variant& variant = blueprint.variants[index];
  FigureDef figure;
  figure.name = variant.name;
  figure.title = variant.title;
  figure.line = variant.line;
  figure.pitch = variant.pitch;
  if (const Member* member = blueprint.member(index)) {
    figure.family = blueprint.family->name;
    figure.rarity = variant.rarity;
    figure.number = member->number;
  }
  const FillPlan& glow = glow_of(blueprint, variant);
  if (!glow.empty() && glow.front().origin) figure.glow = palette.color(glow.front());
  return figure;
}

}  // namespace

std::optional<FigureDef> FigureBuilder::build(std::size_t variant, const Knobs& knobs) {
  const Variant& own = blueprint_.variants[variant];
  const Faults faults{report_, own.name, blueprint_.family ? own.origin : Origin{}};
  const Palette palette{own.paints, blueprint_.paints, faults};
  variables_ = {.knobs = knobs, .seed = hash_text(own.name)};
  FigureDef figure = start_figure(blueprint_, variant, palette);
  // A paint that no part uses may be at fault too. The family's are the same for every member.
  for (const Paints* paints : {&own.paints, &blueprint_.paints}) {
    if (paints == &blueprint_.paints && !shaped_.empty()) continue;
    for (const auto& [name, paint] : *paints) static_cast<void>(palette.fill(paint, {}));
  }
  drawn_points_ = 0;
  looks_ = {};
  static_cast<void>(texts_.take());
  paint_indices_.clear();
  sources_.clear();
  palette.trace(glow_of(blueprint_, own), sources_);
  add_paint_uses(-1, figure);

  std::vector<int> counts;
  if (blueprint_.parts.empty()) return std::nullopt;
  shaped_.resize(blueprint_.parts.size());
  const std::size_t parts_before = cost_.parts;
  const bool counted = count_copies(faults, counts);
  if (counts.size() < blueprint_.parts.size()) return std::nullopt;
  figure.parts.reserve(cost_.parts - parts_before);
  for (std::size_t i = 0; i < counts.size(); ++i) {
    if (!add_copies(i, counts[i], palette, figure)) return std::nullopt;
  }
  if (!counted || blueprint_.parts_in_doubt) return std::nullopt;
  const std::vector<int> levels =
      set_parents(blueprint_, counts, faults, figure.parts, looks_.looks());
  looks_.finish(figure);
  figure.texts = texts_.take();
  for (std::size_t i = 0; i < levels.size(); ++i) {
    // A library works out ahead where each ancestor of a lagging part is needed, and each
    // highlight.
    if (figure.parts[i].lag > 0)
      cost_.steps += steps_a_lag_level * static_cast<std::size_t>(std::min(levels[i], 32));
    if (figure.parts[i].highlight) cost_.steps += steps_a_highlight;
  }
  add_constraints(blueprint_, faults, figure);
  return figure;
}

double FigureBuilder::evaluate(const Number& number, const PartPlan& plan, const Faults& faults) {
  ++cost_.steps;
  if (!number.formula) return number.constant;
  const Number::Formula& formula = *number.formula;
  cost_.steps += formula.expression.program().steps.size();
  const double value = formula.expression.evaluate(variables_);
  if (const std::optional<double> admitted = admit(formula.allowed, value)) return *admitted;
  ++failures_;
  if (faults.is_new(formula.origin)) {
    faults.add(formula.origin,
               in_quotes(formula.key) + " of part " + in_quotes(plan.name) + ' ' +
                   objection(formula.allowed, value),
               spell_variables(formula, variables_));
  }
  return number.constant;
}

void FigureBuilder::evaluate_shape(const PartPlan& plan, const Faults& faults) {
  values_.clear();
  for (const Number& number : plan.shape.numbers) {
    values_.push_back(static_cast<float>(evaluate(number, plan, faults)));
  }
}

int FigureBuilder::split_text(std::size_t index, const Faults& faults) {
  const PartPlan& plan = blueprint_.parts[index];
  evaluate_shape(plan, faults);
  Result<std::vector<Outline>> pieces = std::vector<Outline>{};
  if (!cost_.excess()) pieces = texts_.outlines(plan, values_);
  if (!pieces) {
    ++failures_;
    if (report_.is_new(plan.shape.data.node, {})) {
      report_.error(plan.shape.data.place(), pieces.error().message());
    }
  }
  shaped_[index].pieces = pieces ? *std::move(pieces) : std::vector<Outline>{};
  return static_cast<int>(shaped_[index].pieces.size());
}

void FigureBuilder::centre_pivot(const PartPlan& plan, const Palette& palette, FigureDef& figure) {
  const Bounds box = figure.outlines[figure.parts.back().outline].bounds();
  add_look(plan, palette, figure, true)->pivot += (box.min + box.max) * 0.5f;
}

Result<Outline> FigureBuilder::make_part_outline(const PartPlan& plan) {
  if (!plan.shape.text) return make_outline(plan.shape, values_, cost_);
  Result<std::vector<Outline>> made = texts_.outlines(plan, values_);
  if (!made) return made.error();
  return std::move(made->front());
}

bool FigureBuilder::count_copies(const Faults& faults, std::vector<int>& counts) {
  const std::size_t failures_before = failures_;
  std::size_t total = 0;
  for (const PartPlan& plan : blueprint_.parts) {
    const int count = plan.split    ? split_text(counts.size(), faults)
                      : plan.repeat ? static_cast<int>(evaluate(*plan.repeat, plan, faults))
                                    : 1;
    total += static_cast<std::size_t>(count);
    if (total > max_parts) {
      const Origin culprit = plan.origin[plan.split ? "split" : plan.repeat ? "repeat" : "name"];
      if (faults.is_new(culprit)) {
        faults.add(culprit, "with part " + in_quotes(plan.name) + ", " + blueprint_.subject +
                                " is over the limit of " + spell_count(max_parts) +
                                " parts a figure");
      }
      return false;
    }
    counts.push_back(count);
  }
  cost_.parts += total;
  return failures_ == failures_before;
}

bool FigureBuilder::add_copies(std::size_t index, int count, const Palette& palette,
                               FigureDef& figure) {
  const PartPlan& plan = blueprint_.parts[index];
  PartDef part = plan.fixed;
  const bool is_none = palette.is_none(plan.fill.paint);
  part.fill = is_none ? Color{0, 0, 0, 0} : palette.fill(plan.fill.paint, plan.fill.kind);
  sources_.clear();
  if (!plan.shape.name.empty() && !plan.fill.placed) palette.trace(plan.fill.paint, sources_);
  const bool has_look = LookBuilder::may_need_look(plan, palette);
  // Its paints are looked up even if it has no copies.
  cost_.steps += steps_a_written_part;
  variables_.n = count;
  for (int copy = 0; copy < count; ++copy) {
    if (cost_.excess()) return false;
    variables_.i = copy;
    part.name = plan.repeat ? plan.name + '.' + std::to_string(copy) : plan.name;
    part.copy = plan.repeat ? copy : -1;
    for (const BoundFormula& formula : plan.formulas) {
      formula.store(&part, evaluate(formula.number, plan, palette.faults));
    }
    evaluate_shape(plan, palette.faults);
    if (plan.split) {
      part.outline = static_cast<int>(figure.outlines.size());
      figure.outlines.push_back(std::move(shaped_[index].pieces[copy]));
    } else if (!plan.shape.name.empty() && (copy == 0 || values_ != shaped_[index].values)) {
      part.outline = add_outline(index, palette.faults, figure);
    }
    const int added = static_cast<int>(figure.parts.size());
    if (plan.shape.text) texts_.add(plan, values_, added, palette.faults);
    add_paint_uses(added, figure);
    figure.parts.push_back(part);
    if (plan.split) {
      centre_pivot(plan, palette, figure);
    } else if (has_look) {
      add_look(plan, palette, figure);
    }
    if (part.outline >= 0) count_drawn_points(plan, palette.faults, figure);
    if (drawn_points_ > max_drawn_points) return false;
  }
  return true;
}

LookDef* FigureBuilder::add_look(const PartPlan& plan, const Palette& palette, FigureDef& figure,
                                 bool always) {
  const BuiltPart part{plan, palette, values_,
                       [&](const Number& number) { return evaluate(number, plan, palette.faults); },
                       [&](std::string_view name) { return paint_index(name, figure); }};
  return looks_.add(part, figure, cost_, always);
}

void FigureBuilder::count_drawn_points(const PartPlan& plan, const Faults& faults,
                                       const FigureDef& figure) {
  const PartDef& part = figure.parts.back();
  drawn_points_ += figure.outlines[part.outline].points().size();
  if (const int stroke = part.look < 0 ? -1 : looks_.looks()[part.look].stroke_outline;
      stroke >= 0) {
    drawn_points_ += figure.outlines[stroke].points().size();
  }
  const Origin culprit = plan.origin[plan.origin["repeat"] ? "repeat" : "shape"];
  if (drawn_points_ <= max_drawn_points || !faults.is_new(culprit)) return;
  faults.add(culprit,
             "with part " + in_quotes(plan.name) + ", " + blueprint_.subject +
                 " is over the limit of " + spell_count(max_drawn_points) +
                 " outline points a figure",
             "every copy of a part counts");
}

void FigureBuilder::add_paint_uses(int part, FigureDef& figure) {
  cost_.steps += steps_a_paint_use * sources_.size();
  for (const PaintSource& source : sources_) {
    figure.paint_uses.push_back({paint_index(source.name, figure), part, source.stop});
  }
}

std::uint32_t FigureBuilder::paint_index(std::string_view name, FigureDef& figure) {
  if (const auto known = paint_indices_.find(name); known != paint_indices_.end()) {
    return known->second;
  }
  figure.paints.emplace_back(name);
  return paint_indices_[std::string(name)] = static_cast<std::uint32_t>(figure.paints.size() - 1);
}

int FigureBuilder::add_outline(std::size_t index, const Faults& faults, FigureDef& figure) {
  const ShapePlan& plan = blueprint_.parts[index].shape;
  Shaped& latest = shaped_[index];
  if (latest.outline && latest.values == values_) {
    cost_.points += stored_points(*latest.outline);
    figure.outlines.push_back(*latest.outline);
  } else {
    Result<Outline> made = make_part_outline(blueprint_.parts[index]);
    if (!made && report_.is_new(plan.data.node, {})) {
      report_.error(plan.data.place(), made.error().message());
    }
    figure.outlines.push_back(made ? *std::move(made) : Outline{});
    latest.values = values_;
    if (faults.member) latest.outline = figure.outlines.back();
  }
  return static_cast<int>(figure.outlines.size()) - 1;
}

}  // namespace anima::detail
