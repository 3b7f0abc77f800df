#pragma once

#include <anima/ease/ease.hpp>

#include <vector>

namespace anima::testing {

/// Every named curve, and some of every kind that takes arguments.
inline std::vector<Ease> sample_curves() {
  std::vector<Ease> curves{[](float t) { return t * t; }, [](float t) { return t * (3 - 2 * t); }};
  for (const std::string_view name : ease_names()) curves.push_back(*parse_ease(name));
  for (const char* text :
       {"in_poly(1.01)", "out_poly(40)", "in_out_poly(2.5)", "anticipate(0)", "anticipate(-5)",
        "overshoot(9)", "settle(0.5)", "spring(0)", "spring(0.9)", "cubic-bezier(1, 0, 0, 1)",
        "cubic-bezier(0, 1, 1, 0)", "cubic-bezier(0.3, -1, 0.6, 2)", "steps(7, jump-both)",
        "steps(3, jump-none)", "linear(0, 0.8 10% 40%, 1)", "linear(0, 1.2, 0.9, 1)"}) {
    curves.push_back(*parse_ease(text));
  }
  return curves;
}

}  // namespace anima::testing
