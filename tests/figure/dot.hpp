#pragma once

#include "figure/rig.hpp"

namespace anima::testing {

/// A one-part figure whose clips are easy to tell apart by where they put it.
class DotTest : public ::testing::Test {
 protected:
  [[nodiscard]] Clip clip(std::string_view name) const {
    if (!library.clip(name)) throw std::runtime_error("no such clip");
    return library.clip(name);
  }
  [[nodiscard]] float x() const { return player.matrix(0).e; }
  [[nodiscard]] float y() const { return player.matrix(0).f; }
  [[nodiscard]] float angle() const { return degrees_of(player.matrix(0)); }

  const Library library = library_of(R"(
[[figure]]
name = "dot"
clips = ["idle", "right", "down"]
voice = "beep"
pitch = 330
haptic = "taps"
part = [{ name = "body", shape = "orb" }]

[[voice]]
name = "beep"
duration = 0.1
partial = [{ gain = 1 }]

[[haptic]]
name = "taps"
pulses = [[0, 0.75, 0.02], [0.08, 0.25, 0.04]]

[[clip]]
name = "idle"
duration = 2
loop = true
track = [{ channel = "x", keys = [[0, -10], [2, -8, "linear"]] }]

[[clip]]
name = "right"
duration = 1
track = [{ channel = "x", keys = [[0, 0], [1, 1, "linear"]] }]
cue = [
  { time = 0, name = "start" },
  { time = 0.5, name = "middle", play = ["voice", "haptic"] },
  { time = 1, name = "end" },
]

[[clip]]
name = "down"
duration = 1
track = [{ channel = "y", keys = [[0, 0], [1, 1, "linear"]] }]
cue = [{ time = 0.25, name = "down", play = ["voice"] }]

[[clip]]
name = "tick"
duration = 1
loop = true
cue = [{ time = 0, name = "tick" }]

[[clip]]
name = "upright"
duration = 1
loop = true
track = [{ channel = "rotation", keys = [[0, 90]] }]

[[clip]]
name = "upright_too"
duration = 1
loop = true
track = [{ channel = "rotation", keys = [[0, 90]] }]

[[clip]]
name = "backward"
duration = 1
loop = true
track = [{ channel = "rotation", keys = [[0, -90]] }]

[[clip]]
name = "spin"
duration = 1
loop = true
track = [{ channel = "rotation", keys = [[0, 0], [1, 360, "linear"]] }]

[[clip]]
name = "spin_once"
duration = 1
track = [{ channel = "rotation", keys = [[0, 0], [1, 360]] }]
)");
  Player player{library.figure("dot")};
};

}  // namespace anima::testing
