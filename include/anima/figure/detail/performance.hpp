#pragma once

// What a `Player`, `Poses` and a `DrawList` hold by value. None of it is public.

#include <anima/core/geometry.hpp>
#include <anima/figure/figure.hpp>

#include <array>
#include <cstddef>
#include <cstdint>

namespace anima::detail {

struct PlayerAccess;

/// One playing of a clip, or of nothing.
struct Take {
  Clip clip;
  /// In a loop, within the present lap.
  Time time;
  /// An earlier moment, counted from the same start as `time`: when it entered a crossfade, or,
  /// for a take that is kept for its particles, when it was left.
  Time mark;
  std::int32_t laps = 0;
  /// Of the pose that is being faded from.
  float share = 0;
};

/// The takes that are being faded from.
struct Crossfade {
  int count = 0;
  Time elapsed;
  Time length;
  std::array<Take, 3> takes{};
};

/// A part at some delay: the format's `trail`, `opacity` and `shift`.
struct Joint {
  Affine trail;
  float opacity = 1;
  Vec2 shift;
};

/// What the players in the lanes of one batch must have in common.
struct Troupe {
  /// Null for a player that is posed alone.
  const FigureData* figure = nullptr;
  const ClipData* clip = nullptr;
  bool reduced = false;

  friend bool operator==(const Troupe&, const Troupe&) = default;
};

/// One of many players being posed.
struct TroupeMember {
  Troupe troupe;
  Time time;
  std::size_t first_part = 0;
  /// The next member of its troupe, or zero.
  std::uint32_t next = 0;
  bool leads = true;
};

}  // namespace anima::detail
