#pragma once

// A compiled expression: steps for a stack. The loader compiles text into one, and a machine runs
// it on its inputs.

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace anima::detail {

struct Program {
  struct Step {
    std::uint8_t operation = 0;
    double operand = 0;
  };

  /// Its value, where variable `i` is `inputs[i]`. It is `absent` if there are no steps, and zero
  /// if the result is not a finite float. Inputs are floats, so a machine's constants are too:
  /// `speed == 0.1` holds when the input is `0.1f`.
  [[nodiscard]] float run(std::span<const float> inputs, float absent) const;
  /// Whether it reads that variable.
  [[nodiscard]] bool reads(std::size_t input) const;

  /// Empty for a key that was left out.
  std::vector<Step> steps;
};

}  // namespace anima::detail
