#pragma once

// One thing that a layer of an animator plays: a clip, a blend of two, or nothing. Its position is
// a straight line from the last change of rate, never a sum of steps, so it is the same at any
// frame rate.

#include <anima/figure/figure.hpp>

#include <array>
#include <cstdint>
#include <span>

#include "figure/model/figure_data.hpp"

namespace anima::detail {

class Motion {
 public:
  /// Plays nothing.
  Motion() = default;
  /// Plays a state of a machine, once it has been steered.
  explicit Motion(int state) : state_(state) {}

  /// Makes it play a clip, or follow a reload of that clip.
  void steer(const FigureData& figure, Clip clip);
  /// Brings it into line with a machine's inputs. `clips` are those that the machine names.
  void steer(const FigureData& figure, const StateDef& state, std::span<const float> inputs,
             std::span<const Clip> clips);

  /// Goes to its beginning, which for a one-shot that runs backward is its end. `direction` is that
  /// of the animator's own time, 1 or -1.
  void rewind(int direction);
  void seek(Time time);
  /// A one-shot stops at either end, ready to be turned back.
  void advance(Time by);
  /// Takes a loop back to its first lap, at the same phase.
  void forget_laps();
  /// After a reload: carries on as that state, from where `old` had got to.
  void carry_on(const Motion& old);

  /// In its layer's states, or -1 for a clip that the game played.
  [[nodiscard]] int state() const { return state_; }
  [[nodiscard]] bool loops() const { return loops_; }
  /// Whether it shows a time that an expression gives, and does not run.
  [[nodiscard]] bool scrubbed() const { return scrubbed_; }

  /// There are two clips, and either may be empty or weigh nothing.
  [[nodiscard]] Clip clip(int which) const { return clips_[which]; }
  [[nodiscard]] float weight(int which) const { return which == 0 ? 1 - second_ : second_; }
  /// The heavier, and on a tie the first.
  [[nodiscard]] int lead() const { return second_ > 0.5f ? 1 : 0; }
  /// It is not wrapped.
  [[nodiscard]] Time time(int which) const;
  /// How fast a clip runs against the animator's time.
  [[nodiscard]] double rate(int which) const { return rate_ * scale(which); }

  /// How long until a one-shot is over or a loop's first lap is; `Time::max()` for never.
  [[nodiscard]] Time until_end(int direction) const;
  /// The same, but for a loop until the end of its present lap.
  [[nodiscard]] Time until_lap_end(int direction) const;
  /// Whether a one-shot has gone as far as it can, with its last particle.
  [[nodiscard]] bool spent(int direction) const;

 private:
  /// In ticks, or for a blend in laps.
  [[nodiscard]] double position() const;
  [[nodiscard]] double scale(int which) const;
  [[nodiscard]] Time until(double target, int direction) const;
  void move_to(double position);
  void measure(const FigureData& figure, double speed);

  std::array<Clip, 2> clips_{};
  float second_ = 0;
  int state_ = -1;
  bool blends_ = false;
  bool loops_ = false;
  bool scrubbed_ = false;
  /// The position is `anchor_` + `since_` × `rate_`.
  double anchor_ = 0;
  Time since_;
  double rate_ = 1;
  /// Positions: a loop's lap or a one-shot's end, and where a one-shot's clock stops.
  double end_ = 0;
  double limit_ = 0;
  /// Ticks of its own time in a unit of position.
  double unit_ = 1;
};

}  // namespace anima::detail
