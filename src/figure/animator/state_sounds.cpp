#include "figure/animator/state_sounds.hpp"

#include <algorithm>
#include <utility>

#include "figure/animator/animator_data.hpp"
#include "figure/model/signature.hpp"

namespace anima {
namespace detail {

void StateSounds::follow(std::span<const LayerData> layers, Time offset, bool last) {
  const std::size_t end = std::max(layers_used_, std::min(layers.size(), most_layers));
  for (std::size_t i = 0; i < end; ++i) {
    Held wanted;
    if (i < layers.size() && layers[i].in_state() && layers[i].weight > 0) {
      const StateDef& state = layers[i].def->states[layers[i].state];
      if (state.signature) wanted = {&state, layers[i].entries};
    }
    if (wanted == held_[i] || (!last && count_ + 2 > early_cues)) continue;
    if (held_[i].state != nullptr) send(held_[i], i, offset, true);
    if (wanted.state != nullptr) send(wanted, i, offset, false);
    held_[i] = wanted;
    layers_used_ = std::max(layers_used_, i + 1);
  }
}

void StateSounds::send(Held held, std::size_t layer, Time offset, bool release) {
  const StateCue cue{held.state,
                     offset,
                     reinterpret_cast<std::uintptr_t>(&held_[layer]),
                     held.entry,
                     static_cast<int>(layer),
                     release};
  std::size_t at = count_++;
  for (; at > 0 && cues_[at - 1].offset == offset && cues_[at - 1].layer > cue.layer; --at) {
    cues_[at] = cues_[at - 1];
  }
  cues_[at] = cue;
}

void AnimatorData::prepare_state_sounds() {
  if (state_sounds_ || !def->machine) return;
  bool any = false;
  for_each_signature(*def->machine, [&](const auto& /*signature*/) { any = true; });
  if (any) state_sounds_ = std::make_shared<StateSounds>();
}

void AnimatorData::add_state_cues(Cues& cues) {
  const std::span<const StateCue> sent = state_sounds_->cues();
  if (sent.empty()) return;
  cue_runs_[cues.run_count_++] = {nullptr, 0, 0, 0, static_cast<std::int64_t>(sent.size()), 1, 0};
  cues.state_cues_ = sent.data();
}

Cues AnimatorData::release_sounds() {
  Cues cues;
  if (!state_sounds_) return cues;
  state_sounds_->clear();
  state_sounds_->follow({}, {}, true);
  cues.borrowed_runs_ = cue_runs_.data();
  cues.figure_ = &baked();
  cues.seed_ = seed;
  add_state_cues(cues);
  return cues;
}

}  // namespace detail

Cues Animator::release_sounds() {
  return data_ ? detail::AnimatorAccess::to_change(*this)->release_sounds() : Cues{};
}

}  // namespace anima
