#pragma once

// Finds the cues that a stretch of a clip crosses, for the `Cues` that an update returns.

#include <anima/figure/cues.hpp>

#include "figure/model/clip_data.hpp"

namespace anima::detail {

/// The cues between two times of a clip, which need not be wrapped. Its count may be zero.
[[nodiscard]] CueRun cues_crossed(const ClipData& clip, Time from, Time to, Time travelled,
                                  float rate);

}  // namespace anima::detail
