#pragma once

// Synthesises a whole voice at once, for the tools that write or measure it.

#include <cstdint>
#include <vector>

#include "sound/voice_def.hpp"

namespace anima::detail {

struct RenderOptions {
  float pitch = 440;
  int sample_rate = 44100;
  std::uint32_t seed = 0;
};

/// The whole voice in mono, as a mixer would play it. A sample rate out of range gives nothing.
[[nodiscard]] std::vector<float> render_voice(const VoiceDef& voice,
                                              const RenderOptions& options = {});

/// An empty handle gives nothing.
[[nodiscard]] std::vector<float> render_voice(Voice voice, const RenderOptions& options = {});

}  // namespace anima::detail
