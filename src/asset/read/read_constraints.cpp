#include <algorithm>

#include "asset/read/blueprint.hpp"
#include "core/text.hpp"
#include "library/schema/constraint_keys.hpp"

namespace anima::detail {
namespace {

/// One number is how far it may turn either way.
void read_limit(const Field& field, Range& limit) {
  if (field.is(Node::Kind::list)) return read_interval(field, limit);
  if (const std::optional<double> either_way = field.number({.low = 0, .high = 180})) {
    limit = {-static_cast<float>(*either_way), static_cast<float>(*either_way)};
  }
}

ConstraintPlan read_constraint(const Field& field, const std::string& owner) {
  Table table(field, schema::constraint, "a constraint of " + owner);
  const std::size_t errors = table.report().errors();
  ConstraintPlan plan;
  plan.origin = table.origin();
  plan.fixed.name = table.take_name();
  plan.subject = table.subject();
  plan.part = table["part"].reference();
  plan.target = table["target"].reference();
  read_limit(table["limit"], plan.fixed.limit);
  read_bound_keys(table, &plan.fixed);

  const bool is_aim = plan.fixed.kind == ConstraintKind::aim;
  if (errors == table.report().errors() && plan.origin["kind"]) {
    for (const char* key : is_aim ? std::array{"chain", "bend"} : std::array{"axis", "limit"}) {
      if (const Field misplaced = table[key]) {
        misplaced.fault(is_aim ? "is only for kind = \"ik\"" : "is only for kind = \"aim\"");
      }
    }
  }
  table.finish();
  plan.sound =
      errors == table.report().errors() && !plan.part.name.empty() && !plan.target.name.empty();
  return plan;
}

}  // namespace

void read_constraints(Table& table, Blueprint& blueprint) {
  const Field written = table["constraint"];
  int turns = 0;
  for (const Field& field : written.tables()) {
    const ConstraintPlan plan = read_constraint(field, table.subject());
    turns += turns_of(plan.fixed);
    if (turns > max_constraint_turns) {
      return table.report().error(name_place(plan.origin), table.subject() +
                                                               " is over the limit of " +
                                                               spell_count(max_constraint_turns) +
                                                               " parts turned by constraints");
    }
    for (const ConstraintPlan& other : blueprint.constraints) {
      if (plan.fixed.name.empty() || other.fixed.name != plan.fixed.name) continue;
      table.report().error(name_place(plan.origin),
                           "duplicate name: there is another " + plan.subject,
                           "the first is at " + spell_place(name_place(other.origin)));
      break;
    }
    blueprint.constraints.push_back(plan);
  }
#ifdef ANIMA_WITHOUT_CONSTRAINTS
  if (turns > 0) warn_of_missing_feature(written, "constraints");
#endif
}

}  // namespace anima::detail
