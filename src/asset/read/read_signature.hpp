#pragma once

// Reads the keys with which a cue, or a machine's state, names what it plays.

#include <memory>

#include "asset/table/table.hpp"
#include "figure/model/figure_def.hpp"
#include "sound/live/vary.hpp"

namespace anima::detail {

/// The `vary` of a voice, a cue or a state.
[[nodiscard]] Vary read_vary(const Field& field);

/// These leave `signature` null if the table has none of its keys. The assets that it names are
/// found in linking.
void read_signature(Table& table, CueDef& cue);
void read_signature(Table& table, StateDef& state);

}  // namespace anima::detail
