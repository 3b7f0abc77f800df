#pragma once

#include <cstdint>
#include <span>

namespace anima::detail {

struct NamedColor {
  const char* name;
  std::uint32_t rgb;
};

/// The names of CSS Color Level 4, in order.
[[nodiscard]] std::span<const NamedColor> named_colors();

}  // namespace anima::detail
