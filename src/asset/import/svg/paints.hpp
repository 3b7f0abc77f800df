#pragma once

// What an SVG shape is filled or stroked with: a colour, or a gradient placed on that shape.

#include <functional>
#include <optional>
#include <string_view>

#include "asset/import/svg/parse/style.hpp"

namespace anima::detail::art::svg {

/// The shape that is to be painted.
struct Canvas {
  const SvgDocument& document;
  const Style& style;
  /// Of its outline, in user units.
  Box bounds;
  /// From user units to the part's own.
  Affine to_part;
  /// Told of each kind of thing that is left out.
  std::function<void(std::string_view)> leave_out;
  /// Is charged for each element that is read.
  std::function<void(const Element&)> charge;
  /// In user units; text has none.
  std::span<const Contour> outline{};
};

/// Its fill, or else its stroke. A fill that repeats may have more stops than the format allows,
/// for `bands_of` to share out. Throws a `Refusal` if a gradient refers to itself.
[[nodiscard]] std::optional<Paint> paint_of(const Canvas& canvas, bool is_fill);

}  // namespace anima::detail::art::svg
