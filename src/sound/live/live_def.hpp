#pragma once

// What format 2 adds to a voice: holding, inputs, LFOs, a filter, more noise, `vary` and `limit`.
// A `VoiceDef` that uses none of them has no `LiveDef`.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/program.hpp"
#include "core/spans.hpp"
#include "core/text.hpp"
#include "sound/live/vary.hpp"
#include "sound/voice_def.hpp"

namespace anima::detail {

// A mixer keeps state for each of these in every one of its voices.
inline constexpr std::size_t max_voice_inputs = 8;
inline constexpr std::size_t max_voice_lfos = 4;
inline constexpr std::size_t max_voice_bands = 4;
inline constexpr std::size_t max_live_partials = 32;
/// Of all a voice's expressions together, which the audio thread runs for every chunk.
inline constexpr std::size_t max_voice_steps = 1'024;

/// Of inputs and of buses, where the case of ASCII letters does not count.
[[nodiscard]] inline bool same_sound_name(std::string_view a, std::string_view b) {
  return spans::equal(a, b, [](char x, char y) { return to_lower(x) == to_lower(y); });
}

struct VoiceInput {
  /// Unique in its voice, whatever the case of its ASCII letters.
  std::string name;
  float initial = 0;
};

enum class LfoWave : std::uint8_t { sine, drift };

struct LfoDef {
  std::string name;
  float rate = 1;
  LfoWave wave = LfoWave::sine;
};

enum class FilterKind : std::uint8_t { lowpass, bandpass, highpass };

struct FilterDef {
  FilterKind kind = FilterKind::lowpass;
  float ratio = 4;
  float q = 0.7f;
};

/// A number of a voice that is written as an expression. The program's variables are the inputs,
/// and then the LFOs. A pack stores the values of both enums.
struct Formula {
  enum class Owner : std::uint8_t { lfo, partial, band, filter };
  enum class Key : std::uint8_t { ratio, gain, decay, detune, delay, q, grains, rate };

  Owner owner = Owner::partial;
  /// Which of its kind the owner is. Band 0 is the voice's `noise`, and `bands` follow.
  std::uint8_t index = 0;
  Key key = Key::gain;
  Program program;
};

struct LiveDef {
  /// Whether it takes a `LiveSynthesiser`. `vary` and `limit` alone do not.
  [[nodiscard]] bool needs_live_synthesis() const {
    return hold || !inputs.empty() || !lfos.empty() || !bands.empty() || filter;
  }

  /// -1 if it has none of that name.
  [[nodiscard]] int find_input(std::string_view name) const {
    const auto found = spans::find_if(
        inputs, [&](const VoiceInput& input) { return same_sound_name(input.name, name); });
    return found == inputs.end() ? -1 : static_cast<int>(found - inputs.begin());
  }

  bool hold = false;
  float release = 0.1f;
  /// How many can sound at once; 0 is any number.
  int limit = 0;
  Vary vary;
  std::vector<VoiceInput> inputs;
  std::vector<LfoDef> lfos;
  std::vector<NoiseDef> bands;
  std::optional<FilterDef> filter;
  /// In order of owner and index. The number that one stands for keeps its default.
  std::vector<Formula> formulas;
  /// The bound on its samples at the loudest setting that the loader found, before it is scaled.
  float peak = 0;
};

/// Null unless the voice takes a `LiveSynthesiser`.
[[nodiscard]] inline const LiveDef* live_synthesis_of(const VoiceDef& voice) {
  return voice.live && voice.live->needs_live_synthesis() ? voice.live.get() : nullptr;
}

}  // namespace anima::detail
