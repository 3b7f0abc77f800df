#pragma once

// Makes one part of an SVG shape or line of text. Every transform above it is worked into its
// outline, so that groups stand at rest in the figure's own units and are easy to rig. A part keeps
// a transform only where its outline cannot hold it, as for a stroke that is stretched.

#include "asset/import/svg/geometry.hpp"
#include "asset/import/svg/paints.hpp"
#include "asset/import/svg/text_lines.hpp"

namespace anima::detail::art::svg {

struct Siting {
  /// From user units to the page's.
  Affine to_page;
  Box page;
  /// Only the inside of the outline counts, as in a `<clipPath>`.
  bool clips = false;
  /// Circles and rectangles become paths too, so that a rig does not depend on which they are.
  bool only_paths = false;
};

/// The part has its shape, its transform, its paints and its extent; it is a joint if it draws
/// nothing. The canvas needs no `bounds` and no `to_part`.
[[nodiscard]] Part part_of(const Geometry& geometry, const Siting& siting, Canvas canvas);
[[nodiscard]] Part part_of(const TextLine& line, const Siting& siting, Canvas canvas);

/// The parts that draw such a shape, from the bottom up. There are several if its stroke lies under
/// its fill, or its fill has more stops than one part may.
[[nodiscard]] std::vector<Part> coats_of(Part shape, std::string_view paint_order);

}  // namespace anima::detail::art::svg
