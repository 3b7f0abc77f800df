#pragma once

#include <anima/core/geometry.hpp>
#include <anima/figure/figure.hpp>

namespace anima {

struct PlayOptions {
  /// How long the crossfade from the present pose takes.
  Time fade{};
  /// A one-shot stays on its last pose, and does not return to the idle.
  bool hold = false;
};

/// One figure performing: a small copyable value that starts in the figure's idle.
class Player {
 public:
  Player() = default;
  explicit Player(Figure figure);

  void play(Clip clip, const PlayOptions& options = {});
  /// Plays nothing, and shows the rest pose.
  void stop();
  /// Shows the pose and the bursts that playing the clip to `time` gives, and reports no cue.
  void seek(Time time);
  void set_reduce_motion(bool on);

  /// In the figure's own units.
  [[nodiscard]] Affine matrix(int part) const;
  [[nodiscard]] float opacity(int part) const;
};

}  // namespace anima
