#pragma once

// One shape or group as elements of an SVG file, which svg.cpp writes.

#include <string>
#include <string_view>

#include "export/vector/vector_shape.hpp"

namespace anima::exports {

/// What all the animations of one file share.
struct SvgTiming {
  /// The place of the last sample.
  double end = 0;
  /// The attributes that say how long it plays, and how often.
  std::string attributes{};
};

/// With a space before it. `value` must be safe as it is.
[[nodiscard]] std::string attribute(std::string_view name, std::string_view value);

/// `gradient_id` is the id that its gradient gets, if it has one.
[[nodiscard]] std::string svg_element(const VectorShape& shape, const SvgTiming& timing,
                                      const std::string& gradient_id);

/// Starts a `g` that is painted as one picture. `mask_id` is empty if it has no mask.
[[nodiscard]] std::string svg_group_opening(const std::string& name, const Channel& opacity,
                                            BlendMode blend, const std::string& mask_id,
                                            const SvgTiming& timing);

}  // namespace anima::exports
