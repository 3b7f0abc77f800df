#pragma once

// Reduces an SVG file to a `Drawing`, as resvg would show it.

#include "asset/import/tree/drawing.hpp"
#include "asset/io/source_file.hpp"

namespace anima::detail::art::svg {

/// Throws a `Refusal`.
[[nodiscard]] Drawing read_svg(const SourceFile& file, const Reading& reading);

}  // namespace anima::detail::art::svg
