#pragma once

// The one evaluator of compiled expressions. The loader works out a file's numbers with it, and
// `Program::run` a machine's. Those who make or check a program's steps include this.

#include <cstddef>
#include <cstdint>
#include <span>

#include "core/program.hpp"

namespace anima::detail {

/// What a step does, in lines of those that take none, one, two and three values off the stack.
/// Each puts one back. A pack stores these numbers, so they cannot change.
enum class Operation : std::uint8_t {
  // clang-format off
  constant, variable,
  negate, logical_not, abs, sqrt, floor, round, sin, cos, rand,
  add, subtract, multiply, divide, power, min, max, mod,
      less, less_equal, greater, greater_equal, equal, unequal, logical_and, logical_or,
  choose, clamp, mix,
  // clang-format on
};

inline constexpr std::size_t operation_count = static_cast<std::size_t>(Operation::mix) + 1;

/// `operand` is a constant's value, or a variable's index.
[[nodiscard]] constexpr Program::Step make_step(Operation operation, double operand = 0) {
  return {static_cast<std::uint8_t>(operation), operand};
}

[[nodiscard]] constexpr Operation operation_of(const Program::Step& step) {
  return static_cast<Operation>(step.operation);
}

/// How many values `Program::run` has room for. They are on a microcontroller's stack.
inline constexpr std::size_t max_program_depth = 64;

/// The most values that wait on the stack at once; zero unless the steps leave exactly one.
[[nodiscard]] std::size_t stack_depth(const Program& program);

/// May be infinite or NaN. `stack` has room for the program's `stack_depth`, which is not zero,
/// and `seed` is what fixes `rand`.
[[nodiscard]] double evaluate(const Program& program, std::span<const double> variables,
                              std::uint64_t seed, std::span<double> stack);

}  // namespace anima::detail
