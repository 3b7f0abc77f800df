#pragma once

// Reads a transform, and what a shape layer holds: groups, curves, fills, strokes and modifiers.

#include <string_view>
#include <vector>

#include "asset/import/lottie/read/property.hpp"

namespace anima::detail::art::lottie {

[[nodiscard]] Placing read_placing(const Fields& transform);

/// Ours for the object's `bm`; empty for the normal one.
[[nodiscard]] std::string_view read_blend(const Fields& object);

/// Reads the list under `key` into `group`. Before version 4.1.9 colours ran to 255, and then
/// `color_scale` is the inverse of that.
void read_items(const Fields& owner, std::string_view key, double color_scale, int depth,
                Group& group);

}  // namespace anima::detail::art::lottie
