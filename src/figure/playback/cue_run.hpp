#pragma once

// Finds the cues that a stretch of a clip crosses, for the `Cues` that an update returns.

#include <anima/figure/cues.hpp>

#include "figure/model/clip_data.hpp"

namespace anima::detail {

/// The cues between two times of a clip, which need not be wrapped. Its count may be zero.
[[nodiscard]] CueRun cues_crossed(const ClipData& clip, Time from, Time to, Time travelled,
                                  float rate);

/// Gives a cue, which so far has the figure's own, what its signature has instead.
void apply_signature(const Signature& signature, const FigureData& figure, Cue& cue);

/// The start or the end of a state's sound.
struct StateCue {
  const StateDef* state;
  Time offset;
  std::uintptr_t holder;
  std::uint32_t count;
  int layer;
  bool release;
};

[[nodiscard]] Cue cue_of(const StateCue& event, const FigureData& figure, std::uint32_t seed);

}  // namespace anima::detail
