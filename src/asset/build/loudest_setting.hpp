#pragma once

// Searches a live voice's inputs and LFOs for their loudest setting. The voice is scaled once, for
// that, so that a quieter setting stays quieter.

#include "asset/diagnostics/cost.hpp"
#include "sound/voice_def.hpp"

namespace anima::detail {

/// The bound on the samples of `voice` there, before it is scaled. It needs live synthesis. The
/// search adds its work to `cost`, and stops early once that is over a library's limit.
[[nodiscard]] float loudest_peak(const VoiceDef& voice, Cost& cost);

}  // namespace anima::detail
