#pragma once

// The JSON type of Lottie, sprite sheets and the pages' data, and how its numbers are written.

#include <nlohmann/json.hpp>

#include <cmath>
#include <string>

namespace anima::exports {

/// It keeps keys in the order written.
using Json = nlohmann::ordered_json;

/// Rounded to at most `places` decimals. A whole number is written as one.
[[nodiscard]] inline Json number_json(double value, int places) {
  const double unit = std::pow(10.0, places);
  const double rounded = std::isfinite(value) ? std::round(value * unit) / unit : 0;
  const bool whole = rounded == std::trunc(rounded) && std::abs(rounded) < 1e9;
  return whole ? Json(static_cast<int>(rounded)) : Json(rounded);
}

/// Text that is not UTF-8 is mended. With no `indent` it is one line.
[[nodiscard]] inline std::string json_text(const Json& json, int indent = -1) {
  return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

}  // namespace anima::exports
