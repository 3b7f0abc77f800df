#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "asset/expression/expression.hpp"
#include "asset/toml/node.hpp"
#include "sound/voice_ranges.hpp"

namespace anima::detail {

/// What a number may be.
struct Allowed {
  static constexpr double largest = 1e6;

  double low = -largest;
  double high = largest;
  bool whole = false;
  /// What `high` counts, when it is one of the format's limits: "particles".
  std::string_view limit_of{};

  /// Nothing if `value` is not allowed. One that misses only by rounding is moved in.
  [[nodiscard]] std::optional<double> admit(double value) const;
  /// "must be from 0 to 1, not 2".
  [[nodiscard]] std::string objection(double value) const;
};

inline constexpr Allowed any_number{};
inline constexpr Allowed not_negative{.low = 0};
inline constexpr Allowed positive{.low = 1e-6};
inline constexpr Allowed share{.low = 0, .high = 1};

[[nodiscard]] constexpr Allowed within(voice_ranges::Range range) {
  return {range.low, range.high};
}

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
