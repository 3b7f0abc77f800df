#pragma once

// The last step of an import: a `Drawing` as TOML that a person can edit. A key that has its
// default is not written.

#include <string>
#include <string_view>

#include "asset/import/tree/drawing.hpp"

namespace anima::detail::art {

/// A whole file: the figure, with its shared colours as paints, and its clips.
[[nodiscard]] std::string write_figure(const Drawing& drawing, const std::string& name);

/// Only the parts, each as a `[[part]]`, and `paints` if they use `currentColor`.
[[nodiscard]] std::string write_parts(const Drawing& drawing);

}  // namespace anima::detail::art
