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

}  // namespace anima::detail

namespace anima::studio {

/// One of the files under web/ as the studio serves it: its index.html is the gallery's, with the
/// studio's panels in place of the script that reads files.
[[nodiscard]] std::optional<std::string> studio_page(std::string_view path);

}  // namespace anima::studio
