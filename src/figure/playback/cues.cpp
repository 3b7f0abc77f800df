#include <anima/figure/cues.hpp>

#include <algorithm>
#include <cmath>

#include "core/access.hpp"
#include "figure/model/figure_data.hpp"

namespace anima {

Cues::Iterator& Cues::Iterator::operator++() {
  if (++passed_ == cues_->legs_[leg_].count) {
    ++leg_;
    passed_ = 0;
  }
  if (leg_ < cues_->leg_count_) cue_ = cues_->cue(leg_, passed_);
  return *this;
}

Cues::Iterator Cues::begin() const {
  Iterator first;
  first.cues_ = this;
  if (!empty()) first.cue_ = cue(0, 0);
  return first;
}

std::int64_t Cues::size() const {
  std::int64_t count = 0;
  for (int leg = 0; leg < leg_count_; ++leg) count += legs_[leg].count;
  return count;
}

void Cues::add(Clip clip, Time from, Time distance, Time travelled) {
  const detail::ClipData* data = detail::Access::data(clip);
  if (data == nullptr || data->cue_ticks.empty()) return;
  const bool backward = speed_ < 0;
  const Time to = backward ? from - distance : from + distance;
  const std::int64_t before = count_before(*data, data->cue_ticks, from);
  const std::int64_t after = count_before(*data, data->cue_ticks, to);
  if (before == after) return;
  legs_[leg_count_++] = {data, from.ticks(), travelled.ticks(), backward ? before - 1 : before,
                         backward ? before - after : after - before};
}

Cue Cues::cue(int leg, std::int64_t passed) const {
  const auto& [clip, from, travelled, first, count] = legs_[leg];
  const bool backward = speed_ < 0;
  const auto [index, lap_start] =
      occurrence(*clip, clip->cue_ticks.size(), backward ? first - passed : first + passed);
  const detail::CueDef& met = clip->def->cues[index];
  const Time ahead = lap_start + met.time - Time::from_ticks(from);
  const Time distance = Time::from_ticks(travelled) + (backward ? -ahead : ahead);
  const detail::FigureDef& figure = *figure_->def;

  Cue cue;
  cue.name = met.name;
  cue.offset = std::clamp(distance * (1 / std::abs(speed_)), Time{}, step_);
  cue.pitch = figure.pitch;
  cue.seed = seed_;
  if (met.voice) cue.voice = figure_->voice;
  if (met.haptic && figure.haptic) cue.haptic = figure.haptic->pulses;
  return cue;
}

}  // namespace anima
