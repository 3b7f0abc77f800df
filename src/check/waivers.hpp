#pragma once

// A figure, family, member, clip or voice may excuse itself from a check, with a reason:
// `waive = { flashing = "it is never more than 20 px high" }`. The loader has checked that table;
// the checks read it from the TOML, since nothing in a game needs it.

#include <initializer_list>
#include <string_view>

#include "asset/load/source_map.hpp"

namespace anima::check {

/// The reason that the first of these tables to waive `check` gives; empty if none does.
[[nodiscard]] std::string_view waiver_of(std::string_view check,
                                         std::initializer_list<detail::Origin> owners);

/// The same for a figure, or for a member and then its family.
[[nodiscard]] std::string_view waiver_of(std::string_view check, const detail::FigureDef& figure,
                                         const detail::SourceMap& sources);

}  // namespace anima::check
