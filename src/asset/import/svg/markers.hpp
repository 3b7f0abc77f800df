#pragma once

// Where the markers of an SVG path stand, such as its arrowheads, and which way they face.

#include <vector>

#include "asset/import/svg/parse/style.hpp"

namespace anima::detail::art::svg {

struct PlacedMarker {
  const Element* marker = nullptr;
  /// From the units of its content to the path's.
  Affine to_user{};
  /// What it may not draw outside of, in the units of its content.
  std::optional<Box> viewport{};
};

[[nodiscard]] std::vector<PlacedMarker> markers_on(const Contours& contours, const Style& style,
                                                   const SvgDocument& document);

}  // namespace anima::detail::art::svg
