#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace anima::detail {

struct NamedColor {
  std::string_view name;
  std::uint32_t rgb;
};

/// The names of CSS Color Level 4, in order.
[[nodiscard]] std::span<const NamedColor> named_colors();

}  // namespace anima::detail
