// What a layer plays, and when that changes: by the game's word, from its queue, or by a
// transition of its machine.

#include <algorithm>

#include "core/spans.hpp"
#include "figure/animator/animator_data.hpp"

namespace anima::detail {
namespace {

bool leaves(const TransitionDef& transition, int state) {
  const auto index = static_cast<std::uint32_t>(state);
  return transition.from.empty() ? transition.to != index
                                 : spans::find(transition.from, index) != transition.from.end();
}

/// Whether it plays a state of one clip, which no input can change.
bool is_steered_for_good(const LayerData& layer) {
  const StateDef& state = layer.def->states[layer.present.state()];
  return layer.present.clip(0) && state.points.size() == 1 && state.speed.steps.empty() &&
         state.time.steps.empty();
}

}  // namespace

void AnimatorData::steer() {
  for (LayerData& layer : layers) {
    if (!layer.in_state() || (must_steer && !is_steered_for_good(layer))) {
      steer(layer, layer.present, true);
    }
    if (!must_steer) continue;
    for (int i = 0; i < layer.fade.count; ++i) steer(layer, layer.outgoing[i], false);
    if (layer.has_states() && !layer.weight_is_set) {
      layer.weight = std::clamp(layer.def->weight.run(inputs, 1), 0.f, 1.f);
    }
  }
  must_steer = false;
}

void AnimatorData::steer(const LayerData& layer, Motion& motion, bool present) const {
  if (motion.state() >= 0) {
    return motion.steer(baked(), layer.def->states[motion.state()], inputs, clips);
  }
  const bool idles = present && layer.idling && !baked().clips.empty();
  motion.steer(baked(), idles ? baked().clips.front() : motion.clip(0));
}

void AnimatorData::start(LayerData& layer, Motion motion, Time fade) {
  const int before = layer.fade.count;
  if (before == 0) layer.present.forget_laps();
  const auto places = begin_fade(layer.fade, fade);
  for (int i = 0; i <= before; ++i) {
    if (places[i] < 0) continue;
    layer.outgoing[places[i]] = i < before ? layer.outgoing[i] : layer.present;
    for (auto& turns : layer.turns) turns[places[i]] = i < before ? turns[i] : 0;
  }
  layer.present = motion;
  steer(layer, layer.present, true);
  layer.present.rewind(direction());
  layer.cue_run = -1;
  if (layer.fade.count > 0) choose_turns(layer);

  const auto taken = [&](int slot) {
    return spans::any_of(bursts.all(),
                         [&](const LiveBurst& burst) { return burst.burst_slot() == slot; }) ||
           spans::any_of(layers, [&](const LayerData& other) {
             return &other != &layer && other.burst_slot == slot;
           });
  };
  for (layer.burst_slot = 0; layer.burst_slot < 255 && taken(layer.burst_slot);) ++layer.burst_slot;
}

void AnimatorData::play(LayerData& layer, Clip clip, const PlayOptions& options) {
  steer();
  Motion motion;
  motion.steer(baked(), clip);
  layer.idling = false;
  layer.hold = options.hold;
  layer.fade_back = options.fade_back;
  start(layer, motion, options.fade);
}

void AnimatorData::enter(LayerData& layer, int state, Time fade) {
  steer();
  layer.state = state;
  ++layer.entries;
  layer.time_in_state = {};
  start(layer, Motion{state}, fade);
  layer.ended = layer.present.until_end(1) == Time{} && direction() > 0;
}

void AnimatorData::go_home(LayerData& layer, Time fade) {
  if (layer.has_states()) return enter(layer, layer.state, fade);
  steer();
  layer.idling = &layer == &layers.front();
  layer.hold = true;
  start(layer, {}, fade);
}

void AnimatorData::start_next(LayerData& layer) {
  if (layer.queued == 0) {
    go_home(layer, layer.fade_back);
    return look(layer, inputs);
  }
  const LayerData::Queued next = layer.queue.front();
  std::copy(layer.queue.begin() + 1, layer.queue.end(), layer.queue.begin());
  --layer.queued;
  play(layer, next.clip, next.options);
}

void AnimatorData::seek(LayerData& layer, Time time) {
  steer();
  layer.fade.count = 0;
  if (!layer.present.scrubbed()) layer.present.seek(time);
  layer.ended = false;
  layer.cues_sent = 0;
  sway.lose_track();
  bursts.clear();
  rethrow_bursts(layer);
}

bool AnimatorData::done(const LayerData& layer) const {
  const auto left_behind = [&](const LiveBurst& burst) {
    return burst.burst_slot() != layer.burst_slot;
  };
  if (layer.queued > 0 || layer.fade.count > 0 || spans::any_of(bursts.all(), left_behind)) {
    return false;
  }
  const Motion& motion = layer.present;
  if (layer.idling || !motion.clip(motion.lead()) || motion.scrubbed()) return true;
  if (motion.loops()) return layer.in_state();
  return (layer.in_state() || layer.hold) && motion.spent(direction());
}

/// Takes one transition after another for as long as one holds. Triggers count only for the first.
void AnimatorData::look(LayerData& layer, std::span<const float> first_inputs) {
  if (!layer.in_state()) return;
  if (layer.present.scrubbed()) layer.ended = layer.present.until_end(1) == Time{};
  for (bool first = true;; first = false) {
    const auto holds = [&](const TransitionDef& transition) {
      return leaves(transition, layer.state) && (first || layer.entered[transition.to] == 0) &&
             (transition.after_end ? layer.ended : layer.time_in_state >= transition.after) &&
             transition.when.run(first ? first_inputs : inputs, 1) != 0;
    };
    const auto taken = spans::find_if(layer.def->transitions, holds);
    if (taken == layer.def->transitions.end()) return;
    if (first) spans::fill(layer.entered, 0);
    layer.entered[taken->to] = 1;
    enter(layer, static_cast<int>(taken->to), taken->fade);
  }
}

Time AnimatorData::until_due(const LayerData& layer) const {
  Time soonest = Time::max();
  if (!layer.in_state() || direction() < 0) return soonest;
  for (const TransitionDef& transition : layer.def->transitions) {
    const bool waits = transition.after_end ? !layer.ended : transition.after > layer.time_in_state;
    if (!waits || !leaves(transition, layer.state)) continue;
    soonest = std::min(soonest, transition.after_end ? layer.present.until_end(1)
                                                     : transition.after - layer.time_in_state);
  }
  return soonest;
}

}  // namespace anima::detail
