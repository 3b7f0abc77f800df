#pragma once

// Checks the `waive` table of an asset. Nothing is kept: `anima check` reads it from the TOML.

#include "asset/table/table.hpp"

namespace anima::detail {

/// `owner` must declare a `waive` key.
void read_waivers(Table& owner);

}  // namespace anima::detail
