#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "asset/expression/family.hpp"

namespace anima::detail {

/// Which names an expression may use, beside `pi` and the plain functions.
struct Scope {
  bool rand = false;
  bool knobs = false;
  /// `i` and `n`.
  bool copies = false;
};

struct Variables {
  Knobs knobs{};
  double i = 0;
  double n = 1;
  /// `hash_text` of the figure's name.
  std::uint64_t seed = 0;
};

struct ExpressionError {
  /// The bytes of the text that are at fault.
  std::size_t begin = 0;
  std::size_t size = 0;
  std::string message;
  std::string hint;
};

/// Arithmetic, read once into steps for a stack.
class Expression {
 public:
  enum class Operation : std::uint8_t {
    // clang-format off
    constant, knob, i, n,
    negate, abs, sqrt, floor, round, sin, cos, rand,
    add, subtract, multiply, divide, power, min, max, mod,
    less, less_equal, greater, greater_equal, equal, unequal,
    choose, clamp, mix,
    // clang-format on
  };

  struct Step {
    Operation operation = Operation::constant;
    /// A constant's value, or a knob's index.
    double operand = 0;
  };

  [[nodiscard]] static std::variant<Expression, ExpressionError> parse(std::string_view text,
                                                                       Scope scope);

  /// May be infinite or NaN.
  [[nodiscard]] double evaluate(const Variables& variables) const;

  [[nodiscard]] bool is_constant() const;
  [[nodiscard]] bool uses(Step wanted) const;
  [[nodiscard]] std::size_t steps() const { return steps_.size(); }

 private:
  std::vector<Step> steps_;
};

}  // namespace anima::detail
