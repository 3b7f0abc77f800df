#include "asset/build/constraints.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "library/schema/constraint_keys.hpp"

namespace anima::detail {
namespace {

/// -1 after a fault.
int find_part(const Reference& wanted, const ConstraintPlan& plan, const Faults& faults,
              const FigureDef& figure) {
  const auto found = std::ranges::find(figure.parts, wanted.name, &PartDef::name);
  if (found != figure.parts.end()) return static_cast<int>(found - figure.parts.begin());
  if (faults.is_new(wanted.origin)) {
    faults.add(wanted.origin, "unknown part " + in_quotes(wanted.name) + " in " + plan.subject,
               suggest_part(wanted.name, figure));
  }
  return -1;
}

void report_long_chain(const ConstraintPlan& plan, const Faults& faults) {
  const Origin written = plan.origin["chain"] ? plan.origin["chain"] : plan.part.origin;
  if (!faults.is_new(written)) return;
  faults.add(written,
             plan.subject + " has a chain of " + std::to_string(plan.fixed.chain) + ", and part " +
                 in_quotes(plan.part.name) + " has fewer ancestors",
             "\"part\" is the tip of the chain, such as a foot, and its ancestors turn");
}

void report_own_target(const ConstraintPlan& plan, const std::string& turned,
                       const Faults& faults) {
  if (!faults.is_new(plan.target.origin)) return;
  const std::string how =
      plan.target.name == turned ? "" : ", which descends from " + in_quotes(turned);
  faults.add(plan.target.origin,
             plan.subject + " turns its own target " + in_quotes(plan.target.name) + how,
             "a target needs a parent that the constraint does not turn");
}

}  // namespace

void add_constraints(const Blueprint& blueprint, const Faults& faults, FigureDef& figure) {
  for (const ConstraintPlan& plan : blueprint.constraints) {
    if (!plan.sound) continue;
    ConstraintDef constraint = plan.fixed;
    constraint.part = find_part(plan.part, plan, faults, figure);
    constraint.target = find_part(plan.target, plan, faults, figure);
    if (constraint.part < 0 || constraint.target < 0) continue;
    const int highest = highest_turned(constraint, figure.parts);
    if (highest < 0) {
      report_long_chain(plan, faults);
    } else if (is_carried_by(constraint.target, highest, figure.parts)) {
      report_own_target(plan, figure.parts[highest].name, faults);
    } else {
      figure.constraints.push_back(std::move(constraint));
    }
  }
}

std::string suggest_part(std::string_view name, const FigureDef& figure) {
  const std::string first_copy = std::string(name) + ".0";
  std::vector<std::string_view> names;
  for (const PartDef& part : figure.parts) {
    if (part.copy == 0 && part.name == first_copy) {
      return "it is repeated: name one copy, such as " + in_quotes(first_copy);
    }
    if (part.copy == 0) names.emplace_back(part.name.data(), part.name.size() - 2);
    names.emplace_back(part.name);
  }
  return did_you_mean(name, names);
}

}  // namespace anima::detail
