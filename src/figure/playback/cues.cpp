#include <anima/figure/cues.hpp>

#include <algorithm>
#include <tuple>

#include "figure/model/figure_data.hpp"
#include "figure/playback/cue_run.hpp"

namespace anima {

detail::CueRun detail::cues_crossed(const ClipData& clip, Time from, Time to, Time travelled,
                                    float rate) {
  const std::int64_t before = count_before(clip, clip.cue_ticks, from);
  const std::int64_t after = count_before(clip, clip.cue_ticks, to);
  const bool backward = rate < 0;
  return {&clip,
          from.ticks(),
          travelled.ticks(),
          backward ? before - 1 : before,
          backward ? before - after : after - before,
          rate,
          0};
}

/// Moves to the earliest cue after the present one, in order of time, layer and run. The runs of
/// several layers overlap in time, so it searches each of them, and needs no cursors. At the start,
/// `run_` is -1.
void Cues::Iterator::advance() {
  const auto key_of = [](const Cue& cue, int run) {
    return std::tuple{cue.offset, cue.layer, run};
  };
  Iterator next = cues_->end();
  for (int run = 0; run < cues_->run_count_; ++run) {
    const std::int64_t count = cues_->run(run).count;
    std::int64_t low = run == run_ ? passed_ + 1 : 0;
    for (std::int64_t high = run == run_ || run_ < 0 ? low : count; low < high;) {
      const std::int64_t middle = low + (high - low) / 2;
      if (key_of(cues_->cue(run, middle), run) < key_of(cue_, run_)) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    if (low == count) continue;
    const Cue cue = cues_->cue(run, low);
    if (next.run_ < run && key_of(next.cue_, next.run_) < key_of(cue, run)) continue;
    next.run_ = run;
    next.passed_ = low;
    next.cue_ = cue;
  }
  next.cues_ = cues_;
  *this = next;
}

Cues::Iterator Cues::begin() const {
  Iterator first;
  if (empty()) return first;
  first.cues_ = this;
  first.run_ = -1;
  return ++first;
}

std::int64_t Cues::size() const {
  constexpr std::int64_t most = std::int64_t{1} << 62;
  std::int64_t count = 0;
  for (int index = 0; index < run_count_; ++index) count = std::min(most, count + run(index).count);
  return count;
}

Cue Cues::cue(int index, std::int64_t passed) const {
  const auto& [clip, from, travelled, first, count, rate, layer, sent] = run(index);
  if constexpr (detail::built_with_live_sound) {
    if (clip == nullptr) return cue_of(state_cues_[passed], *figure_, seed_);
  }
  const auto [number, lap_start] =
      occurrence(*clip, clip->cue_ticks.size(), rate < 0 ? first - passed : first + passed);
  const detail::CueDef& met = clip->def->cues[number];
  const Time ahead = lap_start + met.time - Time::from_ticks(from);
  const Time distance = Time::from_ticks(travelled) + ahead * (1 / double{rate});
  const detail::FigureDef& figure = *figure_->def;

  Cue cue;
  cue.name = met.name;
  cue.offset = std::clamp(distance * (1 / speed_), Time{}, step_);
  cue.pitch = figure.pitch;
  cue.seed = seed_;
  cue.layer = layer;
  if (met.voice) cue.voice = figure_->voice;
  if (met.haptic && figure.haptic) cue.haptic = figure.haptic->pulses;
  if constexpr (detail::built_with_live_sound) {
    cue.count = sent + static_cast<std::uint32_t>(passed);
    if (met.signature) apply_signature(*met.signature, *figure_, cue);
  }
  return cue;
}

}  // namespace anima
