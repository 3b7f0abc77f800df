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
  /// Of one that holds, only how long its glide lasts.
  [[nodiscard]] Time duration() const;
  /// Whether it sounds until it is released.
  [[nodiscard]] bool holds() const;
};

/// One beat of a haptic.
struct Pulse {
  /// After its cue.
  Time time{};
  /// From 0 to 1.
  float strength = 0;
  Time duration{};
};

/// A moment in a clip that a player has just crossed, or the start or end of a state's sound.
struct Cue {
  std::string_view name{};
  /// How far into the step it fell.
  Time offset{};
  /// The cue's own voice, or the figure's if it plays that.
  Voice voice{};
  /// In Hz: its own, or the figure's.
  float pitch = 440;
  /// Its own haptic, or the figure's if it plays that.
  std::span<const Pulse> haptic{};
  std::uint32_t seed = 0;
  /// The layer of an animator that crossed it, from 0.
  int layer = 0;
  float gain = 1;
  /// How many cues its player or layer had sent before. With the seed, it picks how a sound varies.
  std::uint32_t count = 0;
  /// Not zero in the two cues of a state's sound, which a mixer pairs by it. No other layer of any
  /// animator has the same at the same time.
  std::uintptr_t holder = 0;
  /// The second of those: the state is over. It has no voice.
  bool release = false;
};

}  // namespace anima
