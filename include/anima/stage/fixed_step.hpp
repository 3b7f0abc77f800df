#pragma once

// The clock of a game loop: it says how many fixed updates each drawn frame needs.

#include <anima/core/time.hpp>

namespace anima {

/// Turns uneven real time into even steps, so that a game plays the same at any frame rate.
class FixedStep {
 public:
  struct Options {
    /// One that is not positive counts as the default.
    Time step = frames(1);
    /// Time beyond this many steps is dropped, so that one stall cannot cause the next.
    int max_steps = 5;
  };

  FixedStep() = default;
  explicit FixedStep(Options options);

  /// Returns how many steps are now due.
  [[nodiscard]] int advance(Time elapsed);

  /// How far the present lies into the next step, from 0 to 1.
  [[nodiscard]] float fraction() const;

  [[nodiscard]] Time step() const { return options_.step; }

 private:
  Options options_;
  Time banked_;
};

}  // namespace anima
