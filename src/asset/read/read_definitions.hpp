#pragma once

// Reads the assets that hold no other, each from its TOML table. One with a fault still comes back
// under its name, so that what uses it raises no second error.

#include "asset/diagnostics/cost.hpp"
#include "asset/table/table.hpp"
#include "figure/model/figure_def.hpp"

namespace anima::detail {

struct FontDef;

// What they take of the library's limits is added to `cost`.

/// It has a track for each table, even a bad one.
void read_asset(const Field& field, ClipDef& clip, Cost& cost);
void read_asset(const Field& field, VoiceDef& voice, Cost& cost);
void read_asset(const Field& field, BurstDef& burst, Cost& cost);
void read_asset(const Field& field, HapticDef& haptic, Cost& cost);
/// The names of its clips and parts are checked in linking.
void read_asset(const Field& field, MachineDef& machine, Cost& cost);
/// One with a fault has no glyphs.
void read_asset(const Field& field, FontDef& font, Cost& cost);

}  // namespace anima::detail
