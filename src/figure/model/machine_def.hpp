#pragma once

// A state machine as it was authored. The loader and the pack reader make it, and an `Animator`
// runs it. It names clips and parts, and so fits any figure that has them.

#include <anima/core/time.hpp>

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "core/program.hpp"

namespace anima::detail {

struct Signature;

struct InputDef {
  /// Unique in its machine, whatever the case of its ASCII letters.
  std::string name;
  /// Zero for a trigger.
  float initial = 0;
  bool trigger = false;
};

struct BlendPoint {
  float at = 0;
  /// In the machine's `clips`.
  std::uint32_t clip = 0;
};

struct StateDef {
  std::string name;
  /// None for an empty state, one for a clip, and for a blend more, with rising `at`.
  std::vector<BlendPoint> points;
  Program by;
  Program speed;
  Program time;
  /// The sound that it holds, or null.
  std::shared_ptr<const Signature> signature{};
};

struct TransitionDef {
  /// In the layer's `states`. None stands for `"*"`: any state but `to`.
  std::vector<std::uint32_t> from;
  std::uint32_t to = 0;
  Program when;
  Time after;
  /// `after = "end"`.
  bool after_end = false;
  Time fade;
};

struct LayerDef {
  std::string name;
  /// Parts' names or patterns, as a track's `part` is. With none, it covers every part.
  std::vector<std::string> mask;
  /// `mode = "add"`.
  bool adds = false;
  Program weight;
  /// One or more; it starts in the first.
  std::vector<StateDef> states;
  std::vector<TransitionDef> transitions;
};

struct MachineDef {
  std::string name;
  /// The variables of its programs.
  std::vector<InputDef> inputs;
  /// The names of the clips that its states play, once each. A figure that runs it lists them all.
  std::vector<std::string> clips;
  /// One or more, from the bottom up.
  std::vector<LayerDef> layers;
};

}  // namespace anima::detail
