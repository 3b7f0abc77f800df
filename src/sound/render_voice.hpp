#pragma once

// Synthesises a whole voice at once, for the tools that write or measure it.

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "sound/voice_def.hpp"

namespace anima::detail {

/// A call of `Mixer::set` for an input. Times are seconds, from the start of the sound.
struct InputMove {
  double time = 0;
  std::string_view input;
  float value = 0;
  double over = 0;
};

struct RenderOptions {
  float pitch = 440;
  int sample_rate = 44100;
  std::uint32_t seed = 0;
  /// Seconds until a voice that holds is released. The caller keeps it, and every time, in bounds.
  double hold = 2;
  /// In any order. One for an input that the voice lacks does nothing.
  std::span<const InputMove> moves{};
};

/// The whole voice in mono, as a mixer would play it. A sample rate out of range gives nothing.
[[nodiscard]] std::vector<float> render_voice(const VoiceDef& voice,
                                              const RenderOptions& options = {});

/// An empty handle gives nothing.
[[nodiscard]] std::vector<float> render_voice(Voice voice, const RenderOptions& options = {});

/// `render_voice` of one that has a `LiveDef`.
[[nodiscard]] std::vector<float> perform_voice(const VoiceDef& voice, const RenderOptions& options);

}  // namespace anima::detail
