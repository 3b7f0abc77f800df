// Makes an animator for a figure, and makes it again when that figure is reloaded.

#include <algorithm>
#include <utility>

#include "figure/animator/animator_data.hpp"
#include "figure/animator/names.hpp"
#include "figure/pose/pose.hpp"

namespace anima::detail {
namespace {

/// Marks the parts that `pattern` names, with their descendants. False if it names none.
bool mark(const Skeleton& skeleton, std::string_view pattern, std::vector<std::uint8_t>& mask) {
  bool found = false;
  for (const std::uint32_t part : skeleton.depth_first) {
    const Bone& bone = skeleton.bones[part];
    const bool named = !pattern.empty() && selects(pattern, bone);
    found = found || named;
    if (named || (bone.parent >= 0 && mask[bone.parent] != 0)) mask[part] = 1;
  }
  return found;
}

/// Stands for the name of a layer that has none. It is 1 only for a first layer, and below any
/// hash.
std::uint64_t unused_number(std::span<const LayerData> layers) {
  std::uint64_t highest = layers.empty() ? 0 : 1;
  for (const LayerData& layer : layers) {
    if (layer.def->name.empty()) highest = std::max(highest, layer.hash);
  }
  return highest + 1;
}

}  // namespace

AnimatorData::AnimatorData(Figure of) : figure(of) { set_up(); }

void AnimatorData::set_up() {
  def = baked().def;
  overrides = Overrides{baked()};
  if constexpr (built_with_constraints) sway = Sway{baked()};
  bursts = LiveBursts{baked()};
  if constexpr (built_with_live_sound) prepare_state_sounds();
  reserve(scratch_, baked());

  if (!def->machine) {
    go_home(*add_layer(std::make_shared<const LayerDef>(), false), {});
    return;
  }
  for (const InputDef& input : def->machine->inputs) {
    input_names.push_back({hash_name(input.name, true)});
    inputs.push_back(input.initial);
  }
  fired_inputs = inputs;
  for (const std::string& name : def->machine->clips) clips.push_back(figure.clip(name));
  for (const LayerDef& layer : def->machine->layers) go_home(*add_layer({def, &layer}, false), {});
}

AnimatorData::AnimatorData(const AnimatorData& other) : AnimatorState(other), figure(other.figure) {
  if constexpr (built_with_live_sound) prepare_state_sounds();
  reserve(scratch_, baked());
}

AnimatorData& AnimatorData::operator=(const AnimatorData& other) {
  if (this == &other) return *this;
  AnimatorState::operator=(other);
  figure = other.figure;
  if constexpr (built_with_live_sound) prepare_state_sounds();
  reserve(scratch_, baked());
  freshness_.store(Freshness::stale, std::memory_order_relaxed);
  return *this;
}

LayerData* AnimatorData::add_layer(std::shared_ptr<const LayerDef> layer_def, bool strict) {
  LayerData layer;
  layer.def = std::move(layer_def);
  layer.hash = layer.def->name.empty() ? unused_number(layers) : hash_name(layer.def->name, false);
  layer.mask.resize(layer.def->mask.empty() ? 0 : def->parts.size());
  for (const std::string& pattern : layer.def->mask) {
    if (!mark(*baked().skeleton, pattern, layer.mask) && strict) return nullptr;
  }
  layer.turns.resize(def->parts.size());
  layer.entered.resize(layer.def->states.size());
  must_steer = true;
  return &layers.emplace_back(std::move(layer));
}

void AnimatorData::follow_reload() {
  const AnimatorState old = std::exchange(static_cast<AnimatorState&>(*this), {});
  set_up();
  speed = old.speed;
  seed = old.seed;
  paused = old.paused;
  reduced = old.reduced;
  path = old.path;
  overrides.carry_on(old.overrides, *old.def, figure);
  for (const LiveBurst& burst : old.bursts.all()) bursts.append(burst);

  for (std::size_t i = 0; i < inputs.size(); ++i) {
    const InputName* name = IdAccess::find(old.input_names, IdAccess::make(input_names[i].hash, i));
    if (name == nullptr) continue;
    const auto was = static_cast<std::size_t>(name - old.input_names.data());
    if (old.def->machine->inputs[was].trigger != def->machine->inputs[i].trigger) continue;
    inputs[i] = old.inputs[was];
    fired_inputs[i] = old.fired_inputs[was];
  }
  must_steer = true;
  steer();

  for (const LayerData& was : old.layers) {
    const bool added = &was != &old.layers.front() && !was.has_states();
    LayerData* layer = IdAccess::find(layers, IdAccess::make(was.hash, 0));
    if (added && (layer == nullptr || was.def->name.empty())) {
      layer = add_layer(was.def, false);
      layer->hash = was.hash;
    }
    if (layer != nullptr) carry_on(*layer, was);
  }
}

/// A fade that was under way is cut short, since its states and parts may have gone.
void AnimatorData::carry_on(LayerData& layer, const LayerData& old) {
  layer.weight_is_set = old.weight_is_set;
  if (old.weight_is_set) layer.weight = old.weight;
  layer.queue = old.queue;
  layer.queued = old.queued;

  bool same_state = false;
  for (std::size_t i = 0; old.has_states() && i < layer.def->states.size(); ++i) {
    if (layer.def->states[i].name != old.def->states[old.state].name) continue;
    enter(layer, static_cast<int>(i), {});
    layer.time_in_state = old.time_in_state;
    layer.ended = old.ended;
    same_state = true;
  }
  if (!old.in_state() && !old.idling) {
    play(layer, old.present.clip(0), {.hold = old.hold, .fade_back = old.fade_back});
  }
  if (same_state || !old.in_state()) layer.present.carry_on(old.present);
  layer.burst_slot = old.burst_slot;
  layer.entries = old.entries;
  layer.cues_sent = old.cues_sent;
}

}  // namespace anima::detail
