#pragma once

// The table of keys in library/schema as a JSON Schema, which `anima schema` gives to text editors.

#include <string>

namespace anima::studio {

/// In draft 7, for a whole asset file.
[[nodiscard]] std::string json_schema();

}  // namespace anima::studio
