#pragma once

// The page of an SVG: the box that becomes the figure's 2 units, from its outermost element.

#include <optional>

#include "asset/import/svg/parse/document.hpp"
#include "asset/import/tree/contours.hpp"

namespace anima::detail::art::svg {

struct Page {
  Box box;
  /// From the units inside the outermost element.
  Affine to_page;
};

/// The size that the outermost element asks for, if it says.
[[nodiscard]] std::optional<Vec2> size_of(const Element& root, const std::optional<Box>& view);

/// `view` is its view box, and `chosen` a box to take the page's place. Throws a `Refusal`.
[[nodiscard]] Page page_of(const Element& root, const std::optional<Box>& view, Vec2 size,
                           const std::optional<Box>& chosen);

}  // namespace anima::detail::art::svg
