#pragma once

// How the gallery and the studio write the JSON that their pages read.

#include <string>

#include "export/output/json.hpp"

namespace anima::studio {

using exports::Json;

/// Of everything that the pages are given. web/page/data.js holds the same number.
inline constexpr int data_revision = 3;

/// In ASCII, so that it reads the same whatever encoding a host claims for it.
[[nodiscard]] inline std::string text_of(const Json& json) {
  return json.dump(-1, ' ', true, Json::error_handler_t::replace);
}

/// To five decimals, without the noise that widening a float brings.
[[nodiscard]] inline Json rounded(double value) { return exports::number_json(value, 5); }

}  // namespace anima::studio
