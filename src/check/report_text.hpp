#pragma once

// The last step of `anima check`: a `Report` as text.

#include <string>

#include "check/report.hpp"

namespace anima::check {

/// What was measured and what was waived, for people.
[[nodiscard]] std::string as_tables(const Report& report);

/// What was measured and found, for programs.
[[nodiscard]] std::string as_json(const Report& report);

}  // namespace anima::check
