#pragma once

// Cuts a scene into the frames that a format can time exactly. Runs before a file is written.

#include <anima/core/result.hpp>
#include <anima/core/time.hpp>

#include <cstdint>
#include <vector>

#include "export/sampling/scene.hpp"

namespace anima::exports {

/// How a format counts time: in whole units, of which a frame lasts `shortest` or more.
struct Clock {
  int units_per_second = 1'000;
  int shortest = 1;
};

struct Frame {
  /// Of the pose that it shows.
  Time time{};
  /// In the clock's units.
  int duration = 0;
};

/// The frames of an export. Their durations add up to the scene's length, to the nearest unit.
/// A loop is cut into equal steps as near to `fps` as fit, and its end is not shown. A one-shot
/// steps at `fps`, and its last frame is its final pose.
[[nodiscard]] Result<std::vector<Frame>> timeline(const Scene& scene, double fps, Clock clock = {});

/// `steps` + 1 times, evenly from zero to `length` itself: for what interpolates between samples.
[[nodiscard]] std::vector<Time> even_times(Time length, int steps);

}  // namespace anima::exports
