#include "figure/animator/motion.hpp"

#include <algorithm>
#include <cmath>

#include "core/access.hpp"

namespace anima::detail {
namespace {

/// Any more ticks than this would not fit a `Time`.
constexpr double furthest_ticks = 0x1p61;

double ticks_of(Time time) { return static_cast<double>(time.ticks()); }

Time time_of(double ticks) {
  return Time::from_ticks(static_cast<std::int64_t>(
      std::floor(std::clamp(ticks, -furthest_ticks, furthest_ticks) + 0.5)));
}

}  // namespace

void Motion::steer(const FigureData& figure, Clip clip) {
  clips_[0] = clip;
  measure(figure, 1);
}

void Motion::steer(const FigureData& figure, const StateDef& state, std::span<const float> inputs,
                   std::span<const Clip> clips) {
  const std::span<const BlendPoint> points = state.points;
  if (points.empty()) return;
  blends_ = points.size() > 1;
  std::size_t first = 0;
  if (blends_) {
    const float by = state.by.run(inputs, 0);
    while (first + 2 < points.size() && points[first + 1].at <= by) ++first;
    const BlendPoint& next = points[first + 1];
    second_ = std::clamp((by - points[first].at) / (next.at - points[first].at), 0.f, 1.f);
    clips_[1] = clips[next.clip];
  }
  clips_[0] = clips[points[first].clip];
  scrubbed_ = !state.time.steps.empty();
  measure(figure, scrubbed_ ? 0 : state.speed.run(inputs, 1));
  if (scrubbed_) seek(frames(state.time.run(inputs, 0), 1));
}

void Motion::measure(const FigureData& figure, double speed) {
  const double now = position();
  loops_ = clips_[lead()].loops();
  unit_ = blends_ ? 0 : 1;
  end_ = 0;
  limit_ = 0;
  for (int which = 0; which < 2; ++which) {
    const ClipData* clip = Access::data(clips_[which]);
    if (clip == nullptr || weight(which) <= 0) continue;
    if (blends_) unit_ += weight(which) * ticks_of(clip->duration);
    if (clip->loop != loops_) continue;
    end_ = std::max(end_, ticks_of(figure.length(*clip)) / scale(which));
    limit_ = std::max(limit_, ticks_of(figure.length_with_bursts(*clip)) / scale(which));
  }
  unit_ = std::max(unit_, 1.0);
  if (speed / unit_ == rate_) return;
  move_to(now);
  rate_ = speed / unit_;
}

double Motion::position() const {
  const double position = anchor_ + ticks_of(since_) * rate_;
  return loops_ ? position : std::clamp(position, 0.0, limit_);
}

double Motion::scale(int which) const { return blends_ ? ticks_of(clips_[which].duration()) : 1; }

Time Motion::time(int which) const { return time_of(position() * scale(which)); }

void Motion::move_to(double position) {
  anchor_ = position;
  since_ = {};
}

void Motion::rewind(int direction) {
  if (!scrubbed_) move_to(!loops_ && rate_ * direction < 0 ? end_ : 0);
}

void Motion::seek(Time time) {
  move_to(ticks_of(time) / unit_);
  move_to(position());
}

void Motion::advance(Time by) {
  since_ += by;
  if (const double now = position(); !loops_ && (now <= 0 || now >= limit_)) move_to(now);
}

void Motion::forget_laps() {
  move_to(position() - (loops_ ? std::floor(position() / end_) * end_ : 0));
}

void Motion::carry_on(const Motion& old) {
  if (scrubbed_) return;
  Motion within = old;
  within.forget_laps();
  seek(time_of(within.position() * within.unit_));
}

Time Motion::until(double target, int direction) const {
  const double rate = rate_ * direction;
  if (rate == 0) return position() >= target ? Time{} : Time::max();
  // What is left below a thousandth of a tick is the noise of a double.
  return std::max(Time{}, time_of(std::ceil((target - position()) / rate - 1e-3)));
}

Time Motion::until_end(int direction) const {
  if (rate_ * direction >= 0) return until(end_, direction);
  return until(loops_ ? -end_ : 0, direction);
}

Time Motion::until_lap_end(int direction) const {
  if (!loops_) return until_end(direction);
  const double laps = position() / end_;
  return until((rate_ * direction >= 0 ? std::floor(laps) + 1 : std::ceil(laps) - 1) * end_,
               direction);
}

bool Motion::spent(int direction) const {
  return rate_ * direction < 0 ? position() <= 0 : position() >= limit_;
}

}  // namespace anima::detail
