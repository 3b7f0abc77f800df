#pragma once

// The pages' HTML, scripts and styles, which are built into the program from web/.

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "asset/io/embedded_file.hpp"

namespace anima::detail {

/// Everything under web/.
[[nodiscard]] std::span<const EmbeddedFile> web_files();
/// The studio's text editor, from the system's copy of CodeMirror 5.
[[nodiscard]] std::span<const EmbeddedFile> codemirror_files();

}  // namespace anima::detail

namespace anima::studio {

/// One of the files under web/ as the studio serves it: its index.html is studio/index.html, and
/// CodeMirror lies under codemirror/. If `$ANIMA_PAGES` names a copy of web/, it is read from
/// there, so that the pages can be worked on with no build.
[[nodiscard]] std::optional<std::string> studio_page(std::string_view path);

}  // namespace anima::studio
