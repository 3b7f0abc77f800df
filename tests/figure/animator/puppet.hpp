#pragma once

// A small figure for the tests of the animator, whose clips are easy to tell apart by where they
// put its parts.

#include "figure/rig.hpp"

namespace anima::testing {

inline const std::string puppet_clips = R"(
[[clip]]
name = "stand"
duration = 2
loop = true
track = [{ channel = "x", keys = [[0, 1]] }, { part = "arm", channel = "y", keys = [[0, 2]] }]

[[clip]]
name = "walk"
duration = 1
loop = true
track = [{ channel = "x", keys = [[0, 10], [1, 11, "linear"]] }]
cue = [{ time = 0.5, name = "walk step" }]

[[clip]]
name = "run"
duration = 0.5
loop = true
track = [{ channel = "x", keys = [[0, 20], [0.5, 22, "linear"]] }]
cue = [{ time = 0.125, name = "run step", play = ["burst"] }]

[[clip]]
name = "leap"
duration = 1
track = [{ channel = "y", keys = [[0, 0], [1, -1, "linear"]] }]
cue = [{ time = 0, name = "leap", play = ["burst"] }]

[[clip]]
name = "slash"
duration = 0.4
track = [
  { part = "arm", channel = "y", keys = [[0, 4], [0.4, 8, "linear"]] },
  { part = "hand", channel = "scale", keys = [[0, 3]] },
  { part = "tail", channel = "x", keys = [[0, 7]] },
]
cue = [{ time = 0.25, name = "strike" }]

[[clip]]
name = "left"
duration = 1
loop = true
track = [{ part = "tail", channel = "rotation", keys = [[0, 170]] }]

[[clip]]
name = "right"
duration = 1
loop = true
track = [{ part = "tail", channel = "rotation", keys = [[0, -170]] }]

[[clip]]
name = "spin"
duration = 0.7
loop = true
track = [{ part = "tail", channel = "rotation", keys = [[0, 0], [0.7, 360, "linear"]] }]

[[burst]]
name = "dust"
shape = "orb"
count = 2
life = 0.8
speed = 1
)";

inline std::string puppet_figure(const std::string& keys) {
  return "[[figure]]\nname = 'puppet'\nburst = 'dust'\n" + keys + R"(
paints = { Shirt = "red", trim = ["shirt", "black"] }
part = [
  { name = "body", shape = "orb", fill = "shirt" },
  { name = "arm", shape = "orb", radius = 0.5, x = 3, depth = 1, fill = "trim" },
  { name = "hand", parent = "arm", x = 1, depth = 0.5 },
  { name = "tail", shape = "petal", depth = -1, fill = ["blue", "shirt", "green"] },
  { name = "tuft", parent = "tail", y = -1, lag = 0.1 },
]
)";
}

/// `machine` is what follows its name.
inline std::string puppet_toml(const std::string& machine) {
  return puppet_figure("machine = 'm'") + puppet_clips + "[[machine]]\nname = 'm'\n" + machine;
}

inline const std::string hero_machine = R"(
inputs = { speed = 0, grounded = true, jump = "trigger", attack = "trigger" }

[[machine.layer]]
name = "body"
states = [
  { name = "move", blend = [[0, "stand"], [1, "walk"], [4, "run"]], by = "speed" },
  { name = "air", clip = "leap" },
]
transitions = [
  { from = "move", to = "air", when = "jump || !grounded", fade = 0.05 },
  { from = "air", to = "move", when = "grounded", after = 0.2, fade = 0.1 },
]

[[machine.layer]]
name = "arms"
mask = ["arm"]
states = [{ name = "free" }, { name = "slash", clip = "slash" }]
transitions = [
  { from = "free", to = "slash", when = "attack", fade = 0.05 },
  { from = "slash", to = "free", after = "end", fade = 0.15 },
]
)";

/// Where a part is in its parent's space, if no ancestor turns or scales.
inline Vec2 offset_of(const Animator& animator, std::string_view part) {
  const int index = animator.figure().find_part(part);
  const Affine own = animator.matrix(index);
  const Affine parent = animator.matrix(animator.figure().part_parent(index));
  return {own.e - parent.e, own.f - parent.f};
}

inline std::vector<DrawItem> items_of(const Animator& animator) {
  DrawList list;
  list.add(animator);
  return {list.items().begin(), list.items().end()};
}

inline std::vector<std::string> names_of(const Cues& cues) {
  std::vector<std::string> names;
  for (const Cue& cue : cues) names.emplace_back(cue.name);
  return names;
}

}  // namespace anima::testing
