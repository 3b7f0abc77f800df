#pragma once

// What a gallery needs to let a visitor work a machine's inputs: the web package, and a pack of
// each figure that has some. Both go into scripts, since a page on file:// can fetch nothing.

#include <anima/core/result.hpp>

#include <filesystem>
#include <memory>

#include "figure/model/figure_def.hpp"
#include "studio/preview/json.hpp"

namespace anima::studio {

/// The module and the WebAssembly of the package in that folder.
[[nodiscard]] Result<Json> read_web_runtime(const std::filesystem::path& folder);

[[nodiscard]] inline bool has_inputs(const detail::FigureDef& figure) {
  return figure.machine && !figure.machine->inputs.empty();
}

/// Its pack, and its inputs with a range to offer for each.
[[nodiscard]] Json machine_of(const std::shared_ptr<const detail::FigureDef>& figure);

}  // namespace anima::studio
