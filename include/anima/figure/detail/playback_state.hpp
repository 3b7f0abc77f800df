#pragma once

// The clocks that a `Player` holds by value. None of it is public.

#include <anima/figure/figure.hpp>

#include <array>
#include <cstdint>

namespace anima::detail {

struct PlayerAccess;

/// One playing of a clip, or of nothing.
struct ClipState {
  Clip clip;
  /// In a loop, within the present lap.
  Time time;
  /// An earlier moment, counted from the same start as `time`: when it entered a crossfade, or,
  /// if it is kept for its particles, when it was left.
  Time mark;
  std::int32_t laps = 0;
  /// Sets its particles' numbers apart from those of the other clips that have some in the air.
  std::uint8_t burst_slot = 0;
};

/// How many clips or states a crossfade can fade from.
inline constexpr int max_outgoing = 3;

/// The progress of a crossfade. Its owner holds what is being faded from, oldest first.
struct Crossfade {
  /// How many things are being faded from; zero when there is no fade.
  int count = 0;
  /// The weights that they had when the fade began.
  std::array<float, max_outgoing> shares{};
  Time elapsed;
  Time length;
};

/// The pose from which a clip in a crossfade turns each part the shortest way: that of the heaviest
/// earlier clip, at the moment when this one entered.
struct TurnOrigin {
  /// Among the outgoing clips, or -1.
  std::int32_t clip = -1;
  /// That moment, in seconds after that clip's `mark`.
  float after_mark = 0;
};

}  // namespace anima::detail
