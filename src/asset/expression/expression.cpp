#include "asset/expression/expression.hpp"

#include <algorithm>
#include <array>

#include "asset/diagnostics/limits.hpp"
#include "core/evaluator.hpp"

namespace anima::detail {

double Expression::evaluate(const Variables& variables) const {
  // At most ten values wait at each level: `a ? b : clamp(c, d, e || f && g < h + i * j ^ ...`.
  std::array<double, std::size_t{10} * (max_expression_nesting + 2)> stack;
  const auto& [trait, accent, count, tilt] = variables.knobs;
  const std::array values{trait, accent, count, tilt, variables.i, variables.n};
  return detail::evaluate(program_, values, variables.seed, stack);
}

bool Expression::is_constant() const {
  return std::none_of(program_.steps.begin(), program_.steps.end(), [](const Program::Step& step) {
    return operation_of(step) == Operation::rand || operation_of(step) == Operation::variable;
  });
}

}  // namespace anima::detail
