#pragma once

// Results go to standard output; messages to standard error.

#include <cstdio>
#include <span>
#include <string>
#include <string_view>

#include "cli/command.hpp"

namespace anima::cli {

void print(std::string_view text);

/// A line on standard error.
void tell(std::string_view message);

/// These print "anima: error: MESSAGE" and return their status.
Exit fault(std::string_view message);
Exit wrong_call(std::string_view message);

[[nodiscard]] bool is_terminal(std::FILE* stream);

/// On a terminal, unless NO_COLOR is set.
[[nodiscard]] bool wants_color(std::FILE* stream);

/// `; did you mean "NAME"?`, or nothing when no candidate is close.
[[nodiscard]] std::string suggestion(std::string_view word,
                                     std::span<const std::string_view> candidates);

}  // namespace anima::cli
