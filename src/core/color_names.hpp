#pragma once

// The table of CSS's named colours, which `parse_color` and the loader's paints look names up in.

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
