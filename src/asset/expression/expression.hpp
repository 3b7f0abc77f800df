#pragma once

// The arithmetic that a file may write for any number. Text is compiled here, once, into a
// `Program`; core/evaluator.hpp runs it for each member and copy, or in a machine.

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <variant>

#include "asset/expression/family.hpp"
#include "core/program.hpp"

namespace anima::detail {

struct InputDef;

/// Which names an expression may use, beside `pi` and the plain functions.
struct Scope {
  bool rand = false;
  bool knobs = false;
  /// `i` and `n`.
  bool copies = false;
  /// A machine's expression has `true`, `false`, and for variables its `inputs`.
  bool machine = false;
  std::span<const InputDef> inputs{};
};

/// What the expressions of a part see.
struct Variables {
  /// The indices of `i` and `n`, which follow the knobs'.
  static constexpr std::size_t i_index = knob_names.size();
  static constexpr std::size_t n_index = i_index + 1;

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

class Expression {
 public:
  [[nodiscard]] static std::variant<Expression, ExpressionError> parse(std::string_view text,
                                                                       Scope scope);

  /// May be infinite or NaN. It must not read a machine's inputs.
  [[nodiscard]] double evaluate(const Variables& variables) const;

  [[nodiscard]] bool is_constant() const;
  [[nodiscard]] const Program& program() const { return program_; }

 private:
  Program program_;
};

/// Whether some expression knows that name already: `pi`, `count`, `min`. It is in lower case.
[[nodiscard]] bool is_expression_name(std::string_view name);

}  // namespace anima::detail
