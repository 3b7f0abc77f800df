#pragma once

// The outline of each of SVG's shapes, in the element's own user units.

#include <string>
#include <string_view>

#include "asset/import/svg/parse/style.hpp"

namespace anima::detail::art::svg {

struct Geometry {
  Contours contours{};
  /// A path's own `d`, on one line, if the format takes it as it is.
  std::string data{};
  /// The circle or the box that it is, about the middle of its bounds, if it is one.
  Shape plain{};
  /// Whether path data went wrong, so that the contours are only what came before the fault.
  bool broken = false;
};

[[nodiscard]] bool is_shape(std::string_view tag);

/// It has no contours if the element draws nothing.
[[nodiscard]] Geometry geometry_of(const Element& element, const Style& style);

}  // namespace anima::detail::art::svg
