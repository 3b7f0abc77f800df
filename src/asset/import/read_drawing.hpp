#pragma once

// The first half of an import: unpacks a file and hands it to the reader of its format. Both
// `import_file` and a figure's `art` start here.

#include <anima/core/result.hpp>

#include <optional>
#include <string>
#include <string_view>

#include "asset/import/tree/drawing.hpp"

namespace anima::detail::art {

enum class Format : unsigned char { svg, lottie };

/// By the extension, in any letter case.
[[nodiscard]] std::optional<Format> format_of(std::string_view file_name);

/// The drawing is simplified, and its names are final. An error starts with `file_name`.
[[nodiscard]] Result<Drawing> read_drawing(std::string_view file_name, std::string bytes,
                                           const Reading& reading = {});

}  // namespace anima::detail::art
