#pragma once

// The range of a number in the asset format. Each key of the schema has one.

#include <string_view>

namespace anima::detail {

/// What a number may be.
struct Allowed {
  static constexpr double largest = 1e6;

  double low = -largest;
  double high = largest;
  bool whole = false;
  /// What `high` counts, when it is one of the format's limits: "particles".
  std::string_view limit_of{};
};

inline constexpr Allowed any_number{};
inline constexpr Allowed not_negative{.low = 0};
inline constexpr Allowed positive{.low = 1e-6};
inline constexpr Allowed share{.low = 0, .high = 1};
inline constexpr Allowed up_to_an_hour{.low = 0, .high = 3600};

}  // namespace anima::detail
