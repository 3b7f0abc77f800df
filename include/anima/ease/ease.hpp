#pragma once

#include <anima/core/result.hpp>

#include <string_view>
#include <vector>

namespace anima {

/// A curve from 0 to 1: a small, trivially copyable value. The default is linear.
class Ease {
 public:
  float operator()(float t) const;
  [[nodiscard]] bool reverses() const;
};

/// Reads any text form of a curve.
[[nodiscard]] Result<Ease> parse_ease(std::string_view text);

/// The same, for a CSS `linear()` with more stops than an `Ease` holds: they go into `storage`,
/// which the result borrows.
[[nodiscard]] Result<Ease> parse_ease(std::string_view text, std::vector<float>& storage);

}  // namespace anima
