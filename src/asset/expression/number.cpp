#include "asset/expression/number.hpp"

#include <algorithm>
#include <cmath>

#include "asset/diagnostics/report.hpp"

namespace anima::detail {

std::optional<double> admit(const Allowed& allowed, double value) {
  const auto& [low, high, whole, limit_of] = allowed;
  if (!std::isfinite(value)) return std::nullopt;
  const double held = std::clamp(whole ? std::round(value) : value, low, high);
  // Some bounds are floats, which miss the decimal that they stand for.
  const double slack = 1e-9 + (whole ? 0 : 1e-7 * std::abs(held));
  return std::abs(held - value) <= slack ? std::optional(held) : std::nullopt;
}

std::string objection(const Allowed& allowed, double value) {
  const auto& [low, high, whole, limit_of] = allowed;
  if (std::isnan(value)) return "must be a finite number, and is not a number at all";
  if (std::isinf(value)) return "must be a finite number, and is infinite";
  const std::string given = spell_number(value);
  if (value > high && !limit_of.empty()) {
    return "is " + given + ", over the limit of " + spell_number(high) + ' ' +
           std::string(limit_of);
  }
  if (!whole && high == Allowed::largest && value < low) {
    if (low == 0) return "must be 0 or more, not " + given;
    if (low > 0 && value <= 0) return "must be above 0, not " + given;
  }
  return std::string(whole ? "must be a whole number from " : "must be from ") + spell_number(low) +
         " to " + spell_number(high) + ", not " + given;
}

}  // namespace anima::detail
