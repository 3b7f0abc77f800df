// An animator's pose: its layers from the bottom up, the game's adjustments, composing, and then
// `place`, `aim`, the constraints and sway.

#include <algorithm>
#include <cmath>
#include <initializer_list>

#include "core/prefetch.hpp"
#include "figure/animator/layer_source.hpp"
#include "figure/look/look_mix.hpp"
#include "figure/look/warp.hpp"
#include "figure/pose/blend.hpp"
#include "figure/pose/pose.hpp"

namespace anima::detail {

namespace {

/// Calls `visit(motion, i)` for what the layer is fading from, and then for what it plays.
template <class Visit>
void for_each_motion(const LayerData& layer, const Visit& visit) {
  for (int i = 0; i <= layer.fade.count; ++i) {
    visit(i < layer.fade.count ? layer.outgoing[i] : layer.present, i);
  }
}

ClipSample sample_of(const AnimatorData& data, const LayerData& layer, const Motion& motion,
                     int which) {
  return {data.baked().matcher(Access::data(motion.clip(which))), motion.time(which),
          data.reduced && !motion.scrubbed(), layer.fade.count > 0};
}

/// Whether the clip is known to move no part that a layer's mask leaves out.
bool keeps_within(const ClipSample& clip, std::span<const std::uint8_t> mask) {
  const Binding* binding = clip.tracks.binding();
  if (mask.empty() || binding == nullptr) return mask.empty();
  const std::uint32_t* starts = binding->starts.data();
  std::uint32_t outside = 0;
  for (std::size_t part = 0; part < mask.size(); ++part) {
    outside |= (starts[part + 1] - starts[part]) & (mask[part] == 0 ? ~0U : 0);
  }
  return outside == 0;
}

}  // namespace

LayerSource::LayerSource(const AnimatorData& data) : ChannelSource(data.baked()), data_(data) {
  if (!built_with_looks) return;
  for (const LayerData& layer : data.layers) {
    for_each_motion(layer, [&](const Motion& motion, int /*i*/) {
      for (const Clip clip : {motion.clip(0), motion.clip(1)}) {
        if (clip) note_look_channels(Access::data(clip)->look_channels);
      }
    });
  }
}

void LayerSource::fill(const LocalPose& out) const {
  out.set_neutral();
  for (const LayerData& layer : data_.layers) data_.blend(layer, weights_of(layer.fade), out);
  data_.overrides.adjust(out);
}

void LayerSource::mix_looks(LookMix& mix) const {
  if constexpr (built_with_looks) {
    for (const LayerData& layer : data_.layers) {
      mix.begin_layer(layer.def->adds, layer.mask);
      for_each_motion(layer, [&](const Motion& motion, int i) {
        for (int which = 0; which < 2; ++which) {
          if (!mix.wants(Access::data(motion.clip(which)))) continue;
          mix.add(sample_of(data_, layer, motion, which),
                  weights_of(layer.fade)[i] * motion.weight(which) * layer.weight);
        }
      });
      mix.end_layer();
    }
  }
}

/// Lays one layer over `below`, with its outgoing and present motions at those weights.
void AnimatorData::blend(const LayerData& layer, const Weights& weights,
                         const LocalPose& below) const {
  const FigureData& figure_data = baked();
  const int count = layer.fade.count;
  const Motion& present = layer.present;
  if (!(layer.weight > 0) || (count == 0 && !present.clip(present.lead()))) return;
  if (count == 0 && layer.weight == 1 && !layer.def->adds) {
    const int lead = present.lead();
    const ClipSample heavier = sample_of(*this, layer, present, lead);
    if (keeps_within(heavier, layer.mask)) {
      if (present.weight(lead) == 1) return sample(figure_data, heavier, below);
      const ClipSample lighter = sample_of(*this, layer, present, 1 - lead);
      if (lighter.tracks.clip() != nullptr && keeps_within(lighter, layer.mask)) {
        return blend_two(figure_data, heavier, lighter, present.weight(1 - lead), below);
      }
    }
  }

  const LocalPose neutral = below.next();
  if (layer.def->adds) neutral.set_neutral();
  Mix mix{figure_data, layer.def->adds ? neutral : below, neutral.next()};
  for_each_motion(layer, [&](const Motion& motion, int i) {
    for (int which = 0; which < 2; ++which) {
      const float weight = weights[i] * motion.weight(which) * layer.weight;
      if (weight > 0) mix.add(sample_of(*this, layer, motion, which), weight);
    }
  });

  for (int i = 0; i < count; ++i) {
    float* const angles = mix.change(Channel::rotation);
    for (std::size_t n = 0; n < below.nodes.size(); ++n) {
      angles[n] += weights[i] * layer.turns[below.nodes[n].part][i];
    }
  }
  if (!layer.mask.empty()) mix.restrict_to(layer.mask);
  layer.def->adds ? mix.combine_with(below) : mix.replace_base();
}

/// At the start of a fade: gives what the layer is fading from the whole turns that bring each part
/// within half a turn of where the present motion has it.
void AnimatorData::choose_turns(LayerData& layer) const {
  Weights arrived{};
  arrived[layer.fade.count] = 1;
  const Weights leaving = weights_of(layer.fade);
  for (std::size_t part = 0; part < layer.turns.size(); ++part) {
    if (!layer.covers(part)) continue;
    LoneNode from{static_cast<int>(part), baked().skeleton->bones[part].lag};
    from.pose().set_neutral();
    for (const LayerData* under = layers.data(); under != &layer; ++under) {
      blend(*under, weights_of(under->fade), from.pose());
    }
    LoneNode to = from;
    blend(layer, leaving, from.pose());
    blend(layer, arrived, to.pose());
    const float turns =
        turns_toward(*to.pose().row(Channel::rotation), *from.pose().row(Channel::rotation));
    for (float& own : layer.turns[part]) own += turns;
  }
}

std::span<PartPose> AnimatorData::pose_without_sway() {
  const std::span<PartPose> parts = pose_unconstrained(LayerSource{*this}, scratch_);
  if constexpr (built_with_constraints) {
    WholePose pose{baked(), parts};
    overrides.constrain(pose);
  }
  return parts;
}

void AnimatorData::work_out_pose() {
  const std::span<PartPose> parts = pose_without_sway();
  if (sway.any()) {
    WholePose pose{baked(), parts};
    sway.apply(pose, reduced ? reduced_share : 1);
  }
  leave_pivots(baked(), parts);
  // Finite numbers can multiply to ones that are not. Such a part shrinks to nothing.
  for (PartPose& part : parts) {
    const Affine& m = part.matrix;
    if (!std::isfinite((m.a + m.b) + (m.c + m.d) + (m.e + m.f))) part = {{0, 0, 0, 0, 0, 0}, 0};
  }
}

void AnimatorData::prefetch_frame() const {
  const auto fetch = [](const void* first, const void* end) {
    for (const auto* at = static_cast<const char*>(first); at < end; at += 64) prefetch(at);
  };
  for (const LayerData& layer : layers) fetch(&layer, &layer.outgoing);
  fetch(&overrides, &cue_runs_);
  for (const void* first :
       std::initializer_list<const void*>{input_names.data(), inputs.data(), fired_inputs.data(),
                                          clips.data(), overrides.constraints.data()}) {
    prefetch(first);
  }
  fetch(scratch_.joints.data(),
        scratch_.joints.data() + std::min<std::size_t>(scratch_.joints.size(), 64));
  for (const LayerData& layer : layers) prefetch(layer.mask.data());
}

void AnimatorData::refresh(Freshness wanted) {
  Freshness was = freshness_.load(std::memory_order_acquire);
  while (true) {
    if (was != Freshness::busy && was >= wanted &&
        fresh_for_.load(std::memory_order_acquire) == baked().def.get()) {
      return;
    }
    if (was == Freshness::busy) {
      was = freshness_.load(std::memory_order_acquire);
    } else if (freshness_.compare_exchange_weak(was, Freshness::busy, std::memory_order_acquire)) {
      break;
    }
  }
  if (built_with_reloading && baked().def != def) {
    follow_reload();
    was = Freshness::stale;
  }
  if (was == Freshness::stale) steer();
  if (wanted == Freshness::posed && was != Freshness::posed) work_out_pose();
  fresh_for_.store(def.get(), std::memory_order_release);
  freshness_.store(std::max(was, wanted), std::memory_order_release);
}

}  // namespace anima::detail
