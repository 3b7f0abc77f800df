#include "core/evaluator.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <limits>
#include <numbers>

#include "core/scramble.hpp"
#include "core/spans.hpp"

namespace anima::detail {
namespace {

constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

std::size_t arity(Operation operation) {
  if (operation <= Operation::variable) return 0;
  if (operation <= Operation::rand) return 1;
  return operation <= Operation::logical_or ? 2 : 3;
}

/// Exact at the right angles, so that `cos(90)` is 0.
double sine_of_degrees(double degrees) {
  const double turned = std::fmod(degrees, 360);
  return std::fmod(turned, 180) == 0 ? 0 : std::sin(turned * (std::numbers::pi / 180));
}

double apply(Operation operation, double a, std::uint64_t seed) {
  switch (operation) {
      // clang-format off
    case Operation::negate: return -a;
    case Operation::logical_not: return std::isnan(a) ? a : a == 0 ? 1 : 0;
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
      const std::uint64_t bits = scramble(seed ^ bit_cast<std::uint64_t>(a + 0.0));
      return static_cast<double>(bits >> 11U) * 0x1p-53;
  }
}

double apply(Operation operation, double a, double b) {
  // As in C, a left side that decides the result guards the right: `x < 0 || sqrt(x) > 1`.
  if (operation == Operation::logical_and && a == 0) return 0;
  if (operation == Operation::logical_or && std::abs(a) > 0) return 1;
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
    case Operation::logical_and:
    case Operation::logical_or: return b != 0 ? 1 : 0;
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

template <class Variable>
double run_steps(const Program& program, std::span<const Variable> variables, std::uint64_t seed,
                 std::span<double> stack) {
  double* next = stack.data();
  *next = 0;
  for (const Program::Step& step : program.steps) {
    const Operation operation = operation_of(step);
    const std::size_t taken = arity(operation);
    next -= taken;
    if (operation == Operation::constant) {
      *next = step.operand;
    } else if (operation == Operation::variable) {
      *next = variables[static_cast<std::uint32_t>(step.operand)];
    } else if (taken == 1) {
      *next = apply(operation, next[0], seed);
    } else if (taken == 2) {
      *next = apply(operation, next[0], next[1]);
    } else {
      *next = apply(operation, next[0], next[1], next[2]);
    }
    ++next;
  }
  return stack.front();
}

}  // namespace

std::size_t stack_depth(const Program& program) {
  std::size_t depth = 0;
  std::size_t deepest = 0;
  for (const Program::Step& step : program.steps) {
    const std::size_t taken = arity(operation_of(step));
    if (taken > depth) return 0;
    depth = depth - taken + 1;
    deepest = std::max(deepest, depth);
  }
  return depth == 1 ? deepest : 0;
}

double evaluate(const Program& program, std::span<const double> variables, std::uint64_t seed,
                std::span<double> stack) {
  return run_steps(program, variables, seed, stack);
}

float Program::run(std::span<const float> inputs, float absent) const {
  if (steps.empty()) return absent;
  std::array<double, max_program_depth> stack;
  const double value = run_steps(*this, inputs, 0, stack);
  return std::abs(value) <= std::numeric_limits<float>::max() ? static_cast<float>(value) : 0;
}

bool Program::reads(std::size_t input) const {
  return std::any_of(steps.begin(), steps.end(), [&](const Step& step) {
    return operation_of(step) == Operation::variable && step.operand == static_cast<double>(input);
  });
}

}  // namespace anima::detail
