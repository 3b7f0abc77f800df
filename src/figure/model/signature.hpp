#pragma once

// What a cue, or a machine's state, plays in place of its figure's own voice, haptic and burst.

#include <memory>
#include <optional>

#include "figure/model/figure_def.hpp"
#include "sound/live/vary.hpp"

namespace anima::detail {

/// Until its clip or machine is linked, each asset here is a stand-in that has only a name.
struct Signature {
  void set_voice(std::shared_ptr<const VoiceDef> to) {
    voice = std::move(to);
    voice_slot = voice.get();
  }

  /// Where one is null, the figure's own stands.
  std::shared_ptr<const VoiceDef> voice;
  std::shared_ptr<const HapticDef> haptic;
  std::shared_ptr<const BurstDef> burst;
  /// What a `Voice` points at when the library has given that voice's name to another.
  const VoiceDef* voice_slot = nullptr;
  /// In Hz.
  std::optional<float> pitch;
  float gain = 1;
  Vary vary;
};

/// Calls `visit(pointer)` for the `signature` of each cue of a clip, or each state of a machine,
/// that has one.
template <class Def, class Visit>
void for_each_signature(Def& def, Visit visit) {
  const auto visit_all = [&](auto& owners) {
    for (auto& owner : owners) {
      if (owner.signature) visit(owner.signature);
    }
  };
  if constexpr (requires { def.cues; }) {
    visit_all(def.cues);
  } else {
    for (auto& layer : def.layers) visit_all(layer.states);
  }
}

}  // namespace anima::detail
