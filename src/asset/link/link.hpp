#pragma once

// Joining files into a library: names are entered, then figures are built and given what they name.

#include <memory>
#include <span>
#include <vector>

#include "asset/link/catalog.hpp"
#include "asset/load/loader.hpp"

namespace anima::detail {

/// `report` holds what went wrong in finding the files. `bases` must outlive the result.
/// `previous` is the last good load, whose unchanged definitions are kept, or null.
[[nodiscard]] std::shared_ptr<const Loaded> link(std::vector<SharedFile> files, Report report,
                                                 std::span<const Base> bases,
                                                 const Loaded* previous);

/// Enters the names of `catalog.files`, and reports those that clash. Figures from TOML are left
/// with no definition.
void enter_names(Catalog& catalog, const Catalog* previous, Report& report);

/// Gives cues and states the voices, haptics and bursts that they name. A clip or a machine with
/// such a name gets a new definition, so this comes before figures take theirs.
void link_signatures(Catalog& catalog, bool names_in_doubt, Report& report);

/// Gives the figures their definitions. With `names_in_doubt`, a name that is missing is not
/// reported.
void link_figures(Catalog& catalog, const Catalog* previous, bool names_in_doubt, Report& report);

}  // namespace anima::detail
