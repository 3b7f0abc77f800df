#include "asset/build/look_builder.hpp"

#include <algorithm>
#include <array>
#include <memory>
#include <string>
#include <tuple>
#include <utility>

#include "asset/diagnostics/limits.hpp"
#include "core/text.hpp"
#include "shape/path/path_access.hpp"
#include "shape/stroke/cutter.hpp"

namespace anima::detail {
namespace {

std::vector<float> values_of(const BuiltPart& part, std::span<const Number> numbers) {
  std::vector<float> values;
  values.reserve(numbers.size());
  for (const Number& number : numbers) values.push_back(static_cast<float>(part.evaluate(number)));
  return values;
}

std::optional<Vec2> point_of(const BuiltPart& part, std::span<const Number> numbers) {
  const std::vector<float> values = values_of(part, numbers);
  return values.empty() ? std::nullopt : std::optional{Vec2{values[0], values[1]}};
}

/// Records the paints that `paint` takes colour from. It is one `stop` of the ink, or with -1 all.
void add_uses(const BuiltPart& part, const FillPlan& paint, int stop, InkDef& ink, Cost& cost) {
  std::vector<PaintSource> sources;
  part.palette.trace(paint, sources);
  cost.steps += steps_a_paint_use * sources.size();
  for (const PaintSource& source : sources) {
    // A gradient where one colour is needed has been reported.
    if (stop >= 0 && source.stop >= 0) continue;
    ink.paint_uses.push_back({part.paint_index(source.name), 0, std::max(stop, source.stop)});
  }
}

InkDef make_ink(const BuiltPart& part, const InkPlan& plan, Cost& cost) {
  InkDef ink;
  const PlacedPlan* placed = plan.placed.get();
  ink.kind = plan.kind;
  if (placed != nullptr && !placed->colors.empty()) {
    for (const float offset : values_of(part, placed->offsets)) {
      const Stop& color = placed->colors[ink.stops.size()];
      add_uses(part, {color}, static_cast<int>(ink.stops.size()), ink, cost);
      ink.stops.push_back({offset, part.palette.color(color)});
    }
  } else if (!part.palette.is_none(plan.paint)) {
    const Fill fill = part.palette.fill(plan.paint, plan.kind);
    for (std::size_t i = 0; i < fill.count; ++i) {
      ink.stops.push_back({even_offset(i, fill.count), fill.colors[i]});
    }
    add_uses(part, plan.paint, -1, ink, cost);
  }
  cost.points += 3 * ink.stops.size();
  if (!built_with_masks || placed == nullptr || ink.stops.empty()) {
    if (ink.stops.size() > Fill{}.colors.size()) ink = {{ink.stops.front()}};
    return ink;
  }
  ink.placed = true;
  ink.from = point_of(part, placed->from).value_or(Vec2{});
  ink.to = point_of(part, placed->to).value_or(Vec2{});
  ink.focus = point_of(part, placed->focus);
  if (const std::vector<float> m = values_of(part, placed->transform); !m.empty()) {
    ink.transform = {m[0], m[1], m[2], m[3], m[4], m[5]};
  }
  return ink;
}

void set_stroke(const BuiltPart& part, const LookPlan& plan, LookDef& look, Cost& cost) {
  look.stroke = make_ink(part, plan.stroke, cost);
  look.dash_unit = view_unit(part.plan.shape, part.shape_values);
  const auto in_own_units = [&](float& length) {
    constexpr auto largest = static_cast<float>(Allowed::largest);
    length = std::clamp(length * look.dash_unit, -largest, largest);
  };
  if (part.plan.origin["stroke_width"]) in_own_units(look.stroke_width);
  in_own_units(look.dash_offset);
  look.dash = values_of(part, plan.dash);
  for (float& length : look.dash) in_own_units(length);
  if (const std::optional<Vec2> trim = point_of(part, plan.trim)) {
    look.trim_start = trim->x;
    look.trim_end = trim->y;
  }
}

bool changes_nothing(const LookDef& look, bool has_shape) {
  const bool is_plain_fill = !has_shape || (look.is_filled() && !look.fill.placed);
  return is_plain_fill && !look.is_stroked() && !look.box && look.shape < 0 && !look.is_warped() &&
         look.blend == BlendMode::normal && !look.hidden && !look.group;
}

[[maybe_unused]] Path path_of(const BoxSize& box) {
  Path path;
  if constexpr (built_with_paths) path.add_rectangle(box.bounds(), box.corner);
  return path;
}

/// The three last of a box's `ShapeDef::targets`.
[[maybe_unused]] void add_box_targets(const BoxSize& box, std::vector<Path>& paths) {
  const float step = box.step();
  const float corner = box.fitted_corner();
  paths.push_back(path_of({box.width + step, box.height, corner}));
  paths.push_back(path_of({box.width, box.height + step, corner}));
  paths.push_back(path_of({box.width + 2 * step, box.height + 2 * step, corner + step}));
}

/// The most points that `paths` can have once they are paired, when each has the others' corners.
[[maybe_unused]] std::size_t paired_points(std::span<const Path> paths) {
  std::size_t each = paths.front().points().size();
  for (const Path& path : paths) {
    if (!std::ranges::equal(path.contour_ends(), paths.front().contour_ends())) {
      each += path.points().size();
    }
  }
  return each * paths.size();
}

/// Pairs `paths`, which are the base, the forms and any targets of a box, or reports the form that
/// is at fault.
[[maybe_unused]] bool pair_forms(const BuiltPart& part, std::span<Path> paths) {
  if constexpr (built_with_morphs) {
    const std::span<const FormPlan> forms = part.plan.look->forms;
    const Faults& faults = part.palette.faults;
    const std::string of_part = " of part " + in_quotes(part.plan.name);
    const Origin written = part.plan.origin["forms"];
    if (paired_points(paths) > max_library_points) {
      if (!faults.is_new(written)) return false;
      faults.add(written,
                 std::string("once paired, the forms").append(of_part) + " are over the limit of " +
                     spell_count(max_library_points) + " points",
                 "forms that have the same contours and curves as the part need no more");
      return false;
    }
    const Result<void> all = match_paths(paths);
    for (std::size_t i = 0; !all && i < forms.size(); ++i) {
      std::array<Path, 2> two{paths.front(), paths[i + 1]};
      const Result<void> one = match_paths(two);
      if (one) continue;
      if (!faults.is_new(forms[i].origin)) return false;
      faults.add(forms[i].origin, "form " + in_quotes(forms[i].name) + of_part +
                                      " cannot be paired with it: " + one.error().message());
      return false;
    }
    if (!all && faults.is_new(written)) {
      faults.add(written, std::string("the forms").append(of_part) +
                              " cannot be paired: " + all.error().message());
    }
    return static_cast<bool>(all);
  }
  return false;
}

auto line_of(const LookDef& look) {
  return std::tie(look.shape, look.stroke_width, look.cap, look.join, look.miter_limit, look.dash,
                  look.dash_offset, look.trim_start, look.trim_end, look.trim_offset);
}

}  // namespace

bool LookBuilder::may_need_look(const PartPlan& plan, const Palette& palette) {
  return built_with_looks && (plan.look || plan.fill.placed || plan.shape.name == "box" ||
                              palette.is_none(plan.fill.paint));
}

LookDef* LookBuilder::add(const BuiltPart& part, FigureDef& figure, Cost& cost, bool always) {
  static const LookPlan no_keys;
  const LookPlan& plan = part.plan.look ? *part.plan.look : no_keys;
  PartDef& own = figure.parts.back();
  cost.steps += steps_a_look;
  LookDef look = plan.fixed;
  for (const BoundFormula& formula : plan.formulas) {
    formula.store(&look, part.evaluate(formula.number));
  }
  look.pivot = point_of(part, plan.pivot).value_or(Vec2{});
  if (!built_with_masks) {
    look.blend = BlendMode::normal;
    look.group = false;
  }

  if (own.outline >= 0) {
    look.fill = make_ink(part, part.plan.fill, cost);
    if (built_with_strokes && (!plan.stroke.paint.empty() || plan.stroke.placed)) {
      set_stroke(part, plan, look, cost);
    }
    const std::span<const float> v = part.shape_values;
    if (built_with_morphs && part.plan.shape.name == "box") look.box = BoxSize{v[0], v[1], v[2]};
    if (look.is_stroked() || look.box || (built_with_morphs && !plan.forms.empty())) {
      look.shape = add_shape(part, look, figure, cost);
    }
    if (look.shape < 0) {
      look.stroke = {};
      look.box.reset();
    }
    if (look.is_stroked()) look.stroke_outline = add_stroke(part, look, figure, cost);
    own.fill = (look.is_filled() ? look.fill : look.stroke).fill();
  }

  const bool is_masked = built_with_masks && part.plan.mask.part >= 0;
  if (!always && !is_masked && changes_nothing(look, own.outline >= 0)) return nullptr;
  own.look = static_cast<int>(looks_.parts.size());
  return &looks_.parts.emplace_back(std::move(look));
}

int LookBuilder::add_shape(const BuiltPart& part, const LookDef& look, const FigureDef& figure,
                           Cost& cost) {
  if constexpr (built_with_paths) {
    const ShapePlan& base = part.plan.shape;
    std::span<const FormPlan> forms;
    if (built_with_morphs && part.plan.look) forms = part.plan.look->forms;
    std::vector<std::vector<float>> values;
    values.reserve(forms.size());
    for (const FormPlan& form : forms) {
      const bool has_view = form.shares_view && base.name == "path";
      values.push_back(values_of(part, has_view ? base.numbers : form.shape.numbers));
    }
    const int outline = figure.parts.back().outline;
    if (outline == shaped_outline_ && values == shaped_forms_) return latest_shape_;
    shaped_outline_ = outline;
    shaped_forms_ = values;
    latest_shape_ = -1;

    std::vector<Path> paths;
    Report& report = part.palette.faults.report;
    const auto add = [&](const ShapePlan& plan, Result<Path> made) {
      if (made) return paths.push_back(*std::move(made));
      if (report.is_new(plan.data.node, {}))
        report.error(plan.data.place(), made.error().message());
    };
    add(base, make_curves(base, part.shape_values, &figure.outlines[outline], cost));
    for (std::size_t i = 0; i < forms.size() && !cost.excess(); ++i) {
      add(forms[i].shape, make_curves(forms[i].shape, values[i], nullptr, cost));
    }
    if (paths.size() <= forms.size()) return -1;
    if (look.box) add_box_targets(*look.box, paths);
    if (!forms.empty() && !pair_forms(part, paths)) return -1;

    ShapeDef& shape = looks_.shapes.emplace_back();
    cost.points += paths.size() * paths.front().points().size();
    shape.path = std::move(paths.front());
    paths.erase(paths.begin());
    shape.targets = std::move(paths);
    for (const FormPlan& form : forms) shape.forms.push_back(form.name);
    latest_shape_ = static_cast<int>(looks_.shapes.size()) - 1;
  }
  return latest_shape_;
}

int LookBuilder::add_stroke(const BuiltPart& part, const LookDef& look, FigureDef& figure,
                            Cost& cost) const {
  if (!looks_.parts.empty() && looks_.parts.back().is_stroked() &&
      line_of(looks_.parts.back()) == line_of(look)) {
    return looks_.parts.back().stroke_outline;
  }
  Outline outline;
  if constexpr (built_with_strokes) {
    const ShapeDef& shape = looks_.shapes[look.shape];
    const Stroke stroke = look.stroke_style();
    float dashes = dash_count(PathAccess::data(shape.path), stroke);
    for (const Path& form : std::span{shape.targets}.first(shape.forms.size())) {
      dashes = std::max(dashes, dash_count(PathAccess::data(form), stroke));
    }
    const Origin written = part.plan.origin["dash"];
    if (dashes <= max_dashes) {
      outline = shape.path.stroked(stroke);
    } else if (part.palette.faults.is_new(written)) {
      part.palette.faults.add(written,
                              "\"dash\" of part " + in_quotes(part.plan.name) +
                                  " is too fine: it is over the limit of " +
                                  spell_count(static_cast<std::size_t>(max_dashes)) +
                                  " dashes a stroke",
                              "make the lengths longer");
    }
  }
  cost.points += stored_points(outline);
  figure.outlines.push_back(std::move(outline));
  return static_cast<int>(figure.outlines.size()) - 1;
}

void LookBuilder::finish(FigureDef& figure) {
  if (!looks_.parts.empty()) figure.looks = std::make_shared<const LookDefs>(std::move(looks_));
}

}  // namespace anima::detail
