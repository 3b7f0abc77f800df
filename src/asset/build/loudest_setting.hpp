#pragma once

// Searches a live voice's inputs and LFOs for their loudest setting. The voice is scaled once, for
// that, so that a quieter setting stays quieter.

#include "asset/diagnostics/cost.hpp"
#include "sound/live/setting.hpp"

namespace anima::detail {

struct LoudestSetting {
  /// The bound on the voice's samples there, before it is scaled.
  double peak = 0;
  VoiceVariables variables{};
};

/// `voice` needs live synthesis. The search adds its work to `cost`, and stops early once that is
/// over a library's limit.
[[nodiscard]] LoudestSetting loudest_setting(const VoiceDef& voice, Cost& cost);

}  // namespace anima::detail
