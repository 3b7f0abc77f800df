#pragma once

// A compiled expression in a pack, of a machine or of a voice. It is inline so that a build with
// neither has none of it.

#include <cstddef>

#include "core/evaluator.hpp"
#include "library/pack/pack_records.hpp"
#include "library/pack/record_writer.hpp"
#include "library/schema/limits.hpp"

namespace anima::detail::pack {

inline void write_program(Record& to, const Program& program) {
  to.word(program.steps.size());
  for (const Program::Step& step : program.steps) {
    to.word(step.operation);
    if (operation_of(step) == Operation::variable) {
      to.word(step.operand);
    } else {
      to.numbers({static_cast<float>(step.operand)});
    }
  }
}

inline void read_program(Cursor& in, std::size_t variables, Program& program) {
  set_size(program.steps, in.count(8, "the number of steps", max_program_steps));
  for (Program::Step& step : program.steps) {
    const auto operation = static_cast<Operation>(in.below(operation_count, "an operation"));
    step = operation == Operation::variable
               ? make_step(operation, in.below(variables, "an expression's input"))
               : make_step(operation, in.number("an expression's constant"));
  }
  const std::size_t depth = stack_depth(program);
  in.require(program.steps.empty() || (depth > 0 && depth <= max_program_depth), "an expression",
             "does not give one value, or is too deep");
}

}  // namespace anima::detail::pack
