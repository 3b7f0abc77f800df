#pragma once

// The rule for a name that expressions are to read: an input of a machine or a voice, or an LFO.

#include <algorithm>
#include <string>
#include <string_view>

#include "asset/diagnostics/limits.hpp"
#include "asset/diagnostics/report.hpp"
#include "asset/expression/expression.hpp"
#include "asset/toml/statements.hpp"
#include "core/text.hpp"

namespace anima::detail {

[[nodiscard]] inline bool is_identifier(std::string_view name) {
  const auto fits = [](char c) { return is_letter(c) || is_digit(c) || c == '_'; };
  return !name.empty() && is_letter(name.front()) && std::all_of(name.begin(), name.end(), fits);
}

/// `name` is in lower case, and `kind` is what a message calls it: "input".
inline void check_variable_name(Report& report, Place place, std::string_view kind,
                                const std::string& name) {
  const std::string subject = std::string(kind) + ' ' + in_quotes(name);
  if (!is_identifier(name) || name.size() > max_name_bytes) {
    report.error(place, subject + " has a name that an expression cannot hold",
                 "use up to 256 of a to z, digits and _, with a letter first");
  } else if (is_expression_name(name)) {
    report.error(place, subject + " has a name that expressions have already",
                 "call it something else, such as " + in_quotes(name + "_value"));
  }
}

}  // namespace anima::detail
