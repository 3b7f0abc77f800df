#include "asset/expression/expression.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <limits>
#include <numbers>

#include "asset/diagnostics/limits.hpp"
#include "asset/toml/hash.hpp"

namespace anima::detail {
namespace {

using Operation = Expression::Operation;

/// At most this many values wait at each level: `a ? b : clamp(c, d, e < f + g * h ^ ...`.
constexpr std::size_t stack_size = 8 * (max_expression_nesting + 2);

constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

/// Exact at the right angles, so that `cos(90)` is 0.
double sine_of_degrees(double degrees) {
  const double turned = std::fmod(degrees, 360);
  return std::fmod(turned, 180) == 0 ? 0 : std::sin(turned * (std::numbers::pi / 180));
}

double apply(Operation operation, double a, std::uint64_t seed) {
  switch (operation) {
      // clang-format off
    case Operation::negate: return -a;
    case Operation::abs: return std::abs(a);
    case Operation::sqrt: return std::sqrt(a);
    case Operation::floor: return std::floor(a);
    case Operation::round: return std::round(a);
    case Operation::sin: return sine_of_degrees(a);
    case Operation::cos: return sine_of_degrees(a + 90);
    // clang-format on
    default:
      if (!std::isfinite(a)) return not_a_number;
      // Adding zero makes -0 the same as 0.
      const std::uint64_t bits = scramble(seed ^ std::bit_cast<std::uint64_t>(a + 0.0));
      return static_cast<double>(bits >> 11U) * 0x1p-53;
  }
}

double apply(Operation operation, double a, double b) {
  // No comparison, `min` or `max` may hide an earlier failure.
  if (std::isnan(a) || std::isnan(b)) return not_a_number;
  switch (operation) {
      // clang-format off
    case Operation::add: return a + b;
    case Operation::subtract: return a - b;
    case Operation::multiply: return a * b;
    case Operation::divide: return a / b;
    case Operation::power: return std::pow(a, b);
    case Operation::min: return std::min(a, b);
    case Operation::max: return std::max(a, b);
    case Operation::less: return a < b ? 1 : 0;
    case Operation::less_equal: return a <= b ? 1 : 0;
    case Operation::greater: return a > b ? 1 : 0;
    case Operation::greater_equal: return a >= b ? 1 : 0;
    case Operation::equal: return a == b ? 1 : 0;
    case Operation::unequal: return a != b ? 1 : 0;
    // clang-format on
    default:
      const double rest = std::fmod(a, b);
      return rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;
  }
}

double apply(Operation operation, double a, double b, double c) {
  if (operation == Operation::choose) return std::isnan(a) ? a : a != 0 ? b : c;
  if (operation == Operation::mix) return a + (b - a) * c;
  return apply(Operation::min, apply(Operation::max, a, b), c);
}

double value_of(const Expression::Step& step, const Variables& variables) {
  if (step.operation == Operation::constant) return step.operand;
  if (step.operation == Operation::knob) {
    return variables.knobs[static_cast<std::size_t>(step.operand)];
  }
  return step.operation == Operation::i ? variables.i : variables.n;
}

}  // namespace

double Expression::evaluate(const Variables& variables) const {
  std::array<double, stack_size> stack;
  double* top = stack.data();
  *top = 0;
  for (const Step& step : steps_) {
    if (step.operation <= Operation::n) {
      *++top = value_of(step, variables);
    } else if (step.operation <= Operation::rand) {
      *top = apply(step.operation, *top, variables.seed);
    } else if (step.operation <= Operation::unequal) {
      top -= 1;
      *top = apply(step.operation, top[0], top[1]);
    } else {
      top -= 2;
      *top = apply(step.operation, top[0], top[1], top[2]);
    }
  }
  return *top;
}

bool Expression::uses(Step wanted) const {
  return std::any_of(steps_.begin(), steps_.end(), [&](const Step& step) {
    return step.operation == wanted.operation && step.operand == wanted.operand;
  });
}

bool Expression::is_constant() const {
  return std::none_of(steps_.begin(), steps_.end(), [](const Step& step) {
    return step.operation == Operation::rand ||
           (step.operation != Operation::constant && step.operation <= Operation::n);
  });
}

}  // namespace anima::detail
