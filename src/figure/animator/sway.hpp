#pragma once

// Parts that swing as an animator moves through the world. Each has a point mass on a spring, which
// is stepped on a fixed grid of the animator's time; the last stage of its pose turns them.

#include <anima/core/time.hpp>

#include <vector>

#include "figure/animator/world_path.hpp"
#include "figure/pose/constrain.hpp"

namespace anima::detail {

class Sway {
 public:
  static constexpr Time step_length = frames(1, 240);

  Sway() = default;
  explicit Sway(const FigureData& figure);

  [[nodiscard]] bool any() const { return built_with_constraints && !masses_.empty(); }

  /// The pose or the place is about to jump, and that is not to be felt.
  void lose_track() { tracking_ = false; }
  [[nodiscard]] bool tracking() const { return tracking_; }

  [[nodiscard]] Time until_step() const { return step_length - since_step_; }
  /// Whether it ends on the grid, so that a step is due.
  bool advance(Time by);

  /// Steps every mass toward where `pose` and `place` hold it. If it had lost track, it only notes
  /// where that is.
  void step(MovablePose& pose, const WorldPlace& place, float share);

  /// Turns the parts by `share` of their swings.
  void apply(MovablePose& pose, float share) const;

 private:
  /// One coordinate of a mass, in the world's units.
  struct Axis {
    void step(double posed, const SwayDef& spring);

    double target = 0;
    double offset = 0;
    double velocity = 0;
  };

  struct Mass {
    int part = 0;
    SwayDef spring;
    /// Where it hangs, from the part's pivot.
    Vec2 centre;
    Axis x;
    Axis y;
    /// In degrees, after the latest step and the one before.
    float swing = 0;
    float earlier_swing = 0;
  };

  /// Parents first.
  std::vector<Mass> masses_;
  Time since_step_;
  bool tracking_ = false;
};

}  // namespace anima::detail
