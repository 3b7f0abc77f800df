#pragma once

// A number as a file gives it, which may be a formula, and the test of its range.

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "asset/expression/expression.hpp"
#include "asset/toml/node.hpp"
#include "library/schema/allowed.hpp"

namespace anima::detail {

/// Nothing if `value` is not allowed. One that misses only by rounding is moved in.
[[nodiscard]] std::optional<double> admit(const Allowed& allowed, double value);
/// "must be from 0 to 1, not 2".
[[nodiscard]] std::string objection(const Allowed& allowed, double value);

/// A number that may differ from member to member, or from copy to copy.
struct Number {
  struct Formula {
    Expression expression;
    Allowed allowed;
    Origin origin;
    std::string_view key;
  };

  /// With a formula, what stands in when that fails.
  double constant = 0;
  std::unique_ptr<const Formula> formula{};
};

}  // namespace anima::detail
