#pragma once

#include <string>

#include "check/report.hpp"

namespace anima::check {

/// What was measured, for people.
[[nodiscard]] std::string as_tables(const Report& report);

/// What was measured and found, for programs.
[[nodiscard]] std::string as_json(const Report& report);

}  // namespace anima::check
