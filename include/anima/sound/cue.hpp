#pragma once

// What a playing clip sends to the game: cues, and the voices and haptics that they name.

#include <anima/core/handle.hpp>
#include <anima/core/time.hpp>

#include <cstdint>
#include <span>
#include <string_view>

namespace anima {

namespace detail {
struct VoiceDef;
}

/// A sound in a library, to be played at any pitch. An empty one tests false and is silent.
class Voice : public detail::Handle<detail::VoiceDef> {
 public:
  [[nodiscard]] std::string_view name() const;
  [[nodiscard]] Time duration() const;
};

/// One beat of a haptic.
struct Pulse {
  /// After its cue.
  Time time{};
  /// From 0 to 1.
  float strength = 0;
  Time duration{};
};

/// A moment in a clip that a player has just crossed.
struct Cue {
  std::string_view name{};
  /// How far into the step it fell.
  Time offset{};
  /// The figure's voice, if the cue plays it.
  Voice voice{};
  /// The figure's pitch, in Hz.
  float pitch = 440;
  /// The figure's haptic, if the cue plays it.
  std::span<const Pulse> haptic{};
  std::uint32_t seed = 0;
  /// The layer of an animator that crossed it, from 0.
  int layer = 0;
};

}  // namespace anima
