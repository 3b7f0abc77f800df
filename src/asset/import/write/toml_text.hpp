#pragma once

// The values that the writers of parts and of clips share, as TOML.

#include <anima/core/color.hpp>

#include <span>
#include <string>

#include "asset/edit/toml_value.hpp"

namespace anima::detail::art {

using detail::toml_string;

/// "#rrggbb" or "#rrggbbaa", with its quotes.
[[nodiscard]] std::string toml_string(Color color);

/// An array: on one line if that is short, and else with a line for each item.
[[nodiscard]] std::string toml_array(std::span<const std::string> items);

}  // namespace anima::detail::art
