#pragma once

// The assets that name no other. One with a fault still comes back under its name, so that what
// uses it raises no second error.

#include "asset/read/cost.hpp"
#include "asset/read/table.hpp"
#include "figure/model/figure_def.hpp"

namespace anima::detail {

/// It has a track for each table, even a bad one.
[[nodiscard]] ClipDef read_clip(const Field& field);
[[nodiscard]] VoiceDef read_voice(const Field& field);
[[nodiscard]] BurstDef read_burst(const Field& field, Cost& cost);
[[nodiscard]] HapticDef read_haptic(const Field& field);

}  // namespace anima::detail
