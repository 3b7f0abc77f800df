#pragma once

// Bytes as a header that C and C++ both compile: how `anima pack` writes a .h file.

#include <string>
#include <string_view>

#include "export/output/sink.hpp"

namespace anima::exports {

/// The nearest name to `text` that the array may have: letters and digits with one `_` for each run
/// of anything else, a letter first, and no word that C or C++ has taken.
[[nodiscard]] std::string array_name(std::string_view text);

Result<void> write_c_array(const Sink& sink, std::string_view bytes, const std::string& name);

}  // namespace anima::exports
