#pragma once

// A live voice's numbers at one setting of its inputs and LFOs. The synthesiser works them out for
// each chunk, and the loader in its search for the loudest.

#include <array>
#include <cstddef>
#include <span>

#include "sound/live/live_def.hpp"

namespace anima::detail {

/// What a voice's expressions read: its inputs, and straight after those its LFOs.
using VoiceVariables = std::array<float, max_voice_inputs + max_voice_lfos>;

/// The numbers are as the expressions gave them, so they may be out of range.
struct VoiceSetting {
  /// `voice` needs live synthesis.
  VoiceSetting(const VoiceDef& voice, const VoiceVariables& variables);

  std::array<PartialDef, max_live_partials> partials;
  /// Band 0 is the voice's `noise`, and has no gain if there is none.
  std::array<NoiseDef, max_voice_bands + 1> bands;
  FilterDef filter;
  std::array<float, max_voice_lfos> rates{};
};

}  // namespace anima::detail
