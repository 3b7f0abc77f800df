#pragma once

// A track's `channel`, which may have a form's or a paint's name or a stop's number in it.

#include <string>

#include "asset/table/table.hpp"
#include "figure/model/figure_def.hpp"

namespace anima::detail {

/// Sets the track's `channel`, `target` and `stop`. False if it is absent or at fault.
[[nodiscard]] bool read_channel(const Field& field, TrackDef& track);

/// What a key's value may be, on a channel of numbers.
[[nodiscard]] Allowed values_of(Channel channel);

/// As it is written: "form.smile".
[[nodiscard]] std::string spell_channel(const TrackDef& track);

}  // namespace anima::detail
