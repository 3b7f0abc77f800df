#include <anima/core/geometry.hpp>
#include <anima/stage/pico8.hpp>

#include <algorithm>
#include <cmath>

#include "core/text.hpp"

namespace anima::pico8 {

namespace {

/// Not finite for a number of turns that is not.
Vec2 heading(float turns) { return Affine::rotate((turns - std::round(turns)) * 360) * Vec2{1, 0}; }

}  // namespace

float sin(float turns) { return 0 - heading(turns).y; }

float cos(float turns) { return heading(turns).x; }

float tan(float turns) { return sin(turns) / cos(turns); }

}  // namespace anima::pico8

namespace anima::detail {

std::string_view Fields::text() {
  ++taken_;
  if (ended_ && fault_.empty()) fault_ = "field " + std::to_string(taken_) + " is missing";
  const std::size_t end = std::min(separator_.empty() ? 1 : rest_.find(separator_), rest_.size());
  const std::string_view field = front(rest_, end);
  ended_ = end == rest_.size();
  rest_.remove_prefix(ended_ ? end : end + separator_.size());
  return field;
}

double Fields::number(double low, double high, bool whole) {
  // Past 2^53 a double no longer holds every whole number.
  constexpr double exact = 9'007'199'254'740'991;
  const std::string_view field = text();
  const std::optional<double> value = parse_number(field);
  if (!value || (whole && *value != std::floor(*value))) {
    fail(field, whole ? "is not a whole number" : "is not a number");
  } else if (*value < low || *value > high || (whole && std::abs(*value) > exact)) {
    fail(field, "is out of range");
  } else {
    return *value;
  }
  return 0;
}

bool Fields::flag() {
  const std::string_view field = trim(text());
  const bool on = field == "true" || field == "1";
  if (!on && field != "false" && field != "0") fail(field, "is not true or false");
  return on;
}

void Fields::fail(std::string_view field, std::string_view cause) {
  if (!fault_.empty()) return;
  fault_ = "field " + std::to_string(taken_) + ", " + in_quotes(field) + ", ";
  fault_ += cause;
}

Result<void> Fields::finish() {
  if (!ended_) fail(text(), "is one too many");
  if (fault_.empty()) return {};
  return Error(fault_);
}

}  // namespace anima::detail
