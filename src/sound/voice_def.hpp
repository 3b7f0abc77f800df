#pragma once

// Voices and haptics as they were authored. Times are seconds.

#include <anima/sound/cue.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace anima::detail {

#ifdef ANIMA_WITHOUT_LIVE_SOUND
inline constexpr bool built_with_live_sound = false;
#else
inline constexpr bool built_with_live_sound = true;
#endif

struct LiveDef;

enum class Wave : std::uint8_t { sine, triangle, square, saw };

struct PartialDef {
  float ratio = 1;
  float gain = 1;
  float decay = 0;
  float detune = 0;
  float delay = 0;
  Wave wave = Wave::sine;
};

struct NoiseDef {
  float gain = 1;
  float ratio = 1;
  float q = 4;
  float decay = 0;
  float grains = 0;
};

/// The synthesiser takes it as it stands, and holds its guards whatever the numbers are.
struct VoiceDef {
  std::string name;
  float duration = 0;
  float attack = 0.005f;
  float glide = 1;
  bool allow_fall = false;
  float vibrato_hz = 0;
  float vibrato_cents = 0;
  std::vector<PartialDef> partials;
  std::optional<NoiseDef> noise;
  /// Null unless it uses a key of live/live_def.hpp.
  std::shared_ptr<const LiveDef> live{};
};

struct HapticDef {
  std::string name;
  std::vector<Pulse> pulses;
};

}  // namespace anima::detail
