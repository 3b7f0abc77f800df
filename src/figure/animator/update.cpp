// An update goes in strides. Each ends at the next instant at which any layer changes what it
// plays, or at the next step of sway, so what happens does not depend on where frames fall.

#include <algorithm>
#include <cmath>

#include "core/spans.hpp"
#include "figure/animator/animator_data.hpp"
#include "figure/animator/state_sounds.hpp"
#include "figure/playback/cue_run.hpp"

namespace anima::detail {
namespace {

/// A step in which layers change more often than this spends its rest where they then are.
constexpr int most_instants = 10'000;

/// Of a longer step, sway feels only the end.
constexpr Time longest_sway = std::chrono::seconds{10};

double share_of(Time part, Time whole) {
  return whole > Time{} ? part.seconds() / whole.seconds() : 1;
}

bool gives_way(const LayerData& layer) {
  const Motion& motion = layer.present;
  return layer.queued > 0 ||
         (!layer.in_state() && motion.clip(0) && !layer.hold && !motion.loops());
}

}  // namespace

Cues AnimatorData::update(Time step) {
  Cues cues;
  if (paused || speed == 0) {
    if (path.arrive()) sway.lose_track();
    return cues;
  }
  if (step <= Time{}) return cues;
  steer();
  cue_run_count_ = 0;
  for (LayerData& layer : layers) {
    layer.cue_run = -1;
    if (must_look) look(layer, fired_inputs);
  }
  if (must_look) spans::copy(inputs, fired_inputs.begin());
  must_look = false;
  if (state_sounds_) {
    state_sounds_->clear();
    follow_states({}, false);
  }

  const Time distance = step * std::abs(speed);
  Time travelled;
  for (int instants = 0, changes = 1; travelled < distance || changes > 0;) {
    const Time left = distance - travelled;
    const bool with_events = instants < most_instants;
    const bool sways = sway.any() && left <= longest_sway;
    if (sways && !sway.tracking()) step_sway(share_of(travelled, distance));
    const Time stride = plan_stride(!sway.any() ? left
                                    : sways     ? std::min(left, sway.until_step())
                                                : left - longest_sway,
                                    with_events);
    bursts.advance(stride);
    for (LayerData& layer : layers) advance(layer, stride, travelled, distance);
    travelled += stride;
    if (sway.any()) {
      const bool on_grid = sway.advance(stride);
      if (!sways) sway.lose_track();
      if (sways && on_grid) step_sway(share_of(travelled, distance));
    }

    changes = 0;
    must_look = must_look || !with_events;
    for (LayerData& layer : layers) {
      if (!with_events || std::min(layer.until_gives_way, layer.until_due) != stride ||
          stride == Time::max()) {
        continue;
      }
      ++changes;
      if (layer.until_gives_way == stride) {
        start_next(layer);
      } else {
        layer.ended = layer.ended || layer.present.until_end(1) == Time{};
        look(layer, inputs);
      }
    }
    instants += changes;
    if (state_sounds_ && changes > 0) {
      follow_states(std::min(step, travelled * (1 / std::abs(speed))), false);
    }
  }
  if (state_sounds_) follow_states(step, true);
  if (path.known()) path.arrive();

  cues.borrowed_runs_ = cue_runs_.data();
  cues.run_count_ = cue_run_count_;
  cues.figure_ = &baked();
  cues.step_ = step;
  cues.speed_ = std::abs(speed);
  cues.seed_ = seed;
  if constexpr (built_with_live_sound) {
    if (state_sounds_) add_state_cues(cues);
  }
  return cues;
}

void AnimatorData::follow_states([[maybe_unused]] Time offset, [[maybe_unused]] bool last) {
  if constexpr (built_with_live_sound) state_sounds_->follow(layers, offset, last);
}

/// How far all layers can go together, which is at most `left`.
Time AnimatorData::plan_stride(Time left, bool with_events) {
  if (!with_events) return left;
  for (LayerData& layer : layers) {
    layer.until_gives_way =
        gives_way(layer) ? layer.present.until_lap_end(direction()) : Time::max();
    layer.until_due = until_due(layer);
    left = std::min({left, layer.until_gives_way, layer.until_due});
  }
  return left;
}

void AnimatorData::advance(LayerData& layer, Time stride, Time travelled, Time distance) {
  const Time by = direction() < 0 ? -stride : stride;
  Motion& motion = layer.present;
  const int lead = motion.lead();
  const ClipData* clip = Access::data(motion.clip(lead));
  const bool reports =
      clip != nullptr && !clip->cue_ticks.empty() && layer.weight > 0 && !motion.scrubbed();
  const Time from = reports ? motion.time(lead) : Time{};
  motion.advance(by);
  if (direction() > 0) layer.time_in_state += stride;
  if (layer.fade.count > 0) {
    for (int i = 0; i < layer.fade.count; ++i) layer.outgoing[i].advance(by);
    advance_fade(layer.fade, stride);
  }
  if (!reports) return;

  const auto rate = static_cast<float>(motion.rate(lead) * direction());
  CueRun run = cues_crossed(*clip, from, motion.time(lead), travelled, rate);
  run.layer = static_cast<std::int32_t>(&layer - layers.data());
  run.sent = layer.cues_sent;
  layer.cues_sent += static_cast<std::uint32_t>(run.count);
  if (layer.cue_run >= 0) {
    cue_runs_[layer.cue_run].count += run.count;
  } else if (run.count > 0 && cue_run_count_ < static_cast<int>(max_cue_runs)) {
    layer.cue_run = cue_run_count_++;
    cue_runs_[layer.cue_run] = run;
  }

  if (baked().burst_life(*clip) == 0) return;
  if (direction() < 0 && !layer.in_state()) return rethrow_bursts(layer);
  if (run.count > 0) throw_bursts(layer, from, travelled, distance, stride);
}

/// Notes the bursts that the present motion went past in a stride that began at its time `from`.
void AnimatorData::throw_bursts(const LayerData& layer, Time from, Time travelled, Time distance,
                                Time stride) {
  const Motion& motion = layer.present;
  const int lead = motion.lead();
  const ClipState state{motion.clip(lead), {}, {}, 0, layer.burst_slot};
  const ClipData& clip = *Access::data(state.clip);
  const double rate = motion.rate(lead) * direction();
  const std::int64_t before = count_before(clip, clip.burst_ticks, from);
  const std::int64_t after = count_before(clip, clip.burst_ticks, motion.time(lead));
  for (auto left = std::min<std::int64_t>(std::abs(after - before), max_live_bursts); left > 0;
       --left) {
    const std::int64_t number = rate < 0 ? after + left - 1 : after - left;
    const auto [cue, lap_start] = occurrence(clip, clip.burst_ticks.size(), number);
    const Time into = std::min(stride, (lap_start + clip.burst_ticks[cue] - from) * (1 / rate));
    bursts.add({throw_of(baked(), state, cue, number, seed, reduced), stride - into,
                path.at(share_of(travelled + into, distance))});
  }
}

/// Gives a layer the bursts that playing its clip to the present time would, as a `Player` has.
void AnimatorData::rethrow_bursts(const LayerData& layer) {
  bursts.remove([&](const LiveBurst& burst) { return burst.burst_slot() == layer.burst_slot; });
  const Motion& motion = layer.present;
  const ClipData* clip = Access::data(motion.clip(motion.lead()));
  if (clip == nullptr || motion.scrubbed()) return;
  const Time time = motion.time(motion.lead());
  const auto laps = std::clamp<std::int64_t>(clip->lap(time), -(1 << 30), 1 << 30);
  const ClipState state{motion.clip(motion.lead()),
                        clip->wrap(time),
                        {},
                        static_cast<std::int32_t>(laps),
                        layer.burst_slot};
  const Throws throws{baked(), state, state.time};
  for (int t = 0; t < throws.count(); ++t) {
    const Throw thrown = throws.at(t, seed, reduced);
    bursts.append({thrown, frames(thrown.age, 1), path.at(0)});
  }
}

void AnimatorData::step_sway(double share) {
  WholePose pose{baked(), pose_without_sway()};
  sway.step(pose, path.at(share), reduced ? reduced_share : 1);
}

}  // namespace anima::detail
