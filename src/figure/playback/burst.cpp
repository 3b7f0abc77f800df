#include "figure/playback/burst.hpp"

#include <algorithm>
#include <cmath>

#include "core/access.hpp"
#include "core/maths.hpp"
#include "figure/pose/clip_blend.hpp"
#include "figure/pose/pose.hpp"

namespace anima::detail {
namespace {

/// Every bit of the result depends on every bit of both numbers.
std::uint32_t scramble(std::uint32_t seed, std::uint32_t number) {
  std::uint32_t x = seed + (number + 1) * 0x9e37'79b9;
  x = (x ^ x >> 16) * 0x85eb'ca6b;
  x = (x ^ x >> 13) * 0xc2b2'ae35;
  return x ^ x >> 16;
}

float pick(Range range, std::uint32_t bits) {
  return range.low + (range.high - range.low) * (static_cast<float>(bits >> 8) * 0x1p-24f);
}

/// How far a unit of speed, and a unit of gravity, carry a particle against drag.
struct Carry {
  float by_speed;
  float by_gravity;
};

Carry carry_of(float drag, float age) {
  const float x = drag * age;
  if (std::abs(x) < 0.1f) {  // The closed form cancels itself here, so use its series.
    const float half = 0.5f - x * (1.f / 6 - x * (1.f / 24 - x * (1.f / 120)));
    return {age * (1 - x * half), age * age * half};
  }
  const float by_speed = (1 - e_to_the(-x)) / drag;
  return {by_speed, (age - by_speed) / drag};
}

}  // namespace

Throws::Throws(const FigureData& figure, const ClipState& state, Time until)
    : figure_(&figure), state_(&state) {
  const ClipData* clip = Access::data(state.clip);
  const float life = clip != nullptr ? figure.burst_life(*clip) : 0;
  if (life == 0) return;
  const Time oldest = state.time - seconds(life) + Time::from_ticks(1);
  end_ = count_before(*clip, clip->burst_ticks, until);
  first_ = std::max(count_before(*clip, clip->burst_ticks, oldest), end_ - max_live_bursts);
  if (state.laps >= 0) {  // Nothing was thrown before a loop began.
    first_ = std::max(first_, -state.laps * static_cast<std::int64_t>(clip->burst_ticks.size()));
  }
  first_ = std::min(first_, end_);
}

Throw Throws::at(int index, std::uint32_t seed, bool reduced) const {
  const ClipData& clip = *Access::data(state_->clip);
  const std::size_t per_lap = clip.burst_ticks.size();
  const std::int64_t number = first_ + index;
  const auto [cue, lap_start] = occurrence(clip, per_lap, number);
  const std::int64_t since_start = number + state_->laps * static_cast<std::int64_t>(per_lap);
  Throw thrown = throw_of(*figure_, *state_, cue, since_start, seed, reduced);
  thrown.age = static_cast<float>((state_->time - lap_start - clip.burst_ticks[cue]).seconds());
  return thrown;
}

Throw throw_of(const FigureData& figure, const ClipState& state, std::size_t cue,
               std::int64_t number, std::uint32_t seed, bool reduced) {
  ClipBlend then{figure, reduced};
  const ClipData& clip = *Access::data(state.clip);
  then.add({state.clip, clip.burst_ticks[cue], {}});
  const Affine root = pose_part_unconstrained(then, 0).matrix;
  const auto within = static_cast<int>(static_cast<std::uint64_t>(number) % max_live_bursts);
  Throw thrown{{root.e, root.f},
               0,
               scramble(seed, static_cast<std::uint32_t>(cue)),
               state.burst_slot * max_live_bursts + within};
  if (built_with_live_sound && !clip.own_bursts.empty()) {
    thrown.own = clip.own_bursts[cue];
    thrown.own_index = static_cast<int>(1 + cue % 64) << 24;
  }
  return thrown;
}

Particle particle_of(const BurstDef& burst, const Throw& thrown, int index, bool reduced) {
  const std::uint32_t own = scramble(thrown.seed, static_cast<std::uint32_t>(index));
  const float spent = thrown.age / pick(burst.life, scramble(own, 0));
  if (!(spent > 0 && spent < 1)) return {};

  // Each particle has its own slice of the spread, so that no side of a burst is left bare.
  const float slice = static_cast<float>(index) + pick({0, 1}, scramble(own, 1));
  const float angle =
      burst.direction + burst.spread * (slice / static_cast<float>(burst.count) - 0.5f);
  const Vec2 aim = heading_of(angle);
  const Vec2 velocity = Vec2{aim.y, -aim.x} * pick(burst.speed, scramble(own, 2));
  const Carry carry = carry_of(burst.drag, thrown.age);
  const float share = reduced ? reduced_share : 1;
  const Vec2 flown = velocity * carry.by_speed + Vec2{0, burst.gravity * carry.by_gravity};
  const Vec2 place = thrown.origin + flown * share;

  const float turned = pick(burst.spin, scramble(own, 3)) * thrown.age * share;
  const float size = std::min(1.f, 10 * spent) * (1 - spent * spent / 2);
  const Vec2 axis = heading_of(angle + turned) * size;
  return {{axis.x, axis.y, -axis.y, axis.x, place.x, place.y}, 1 - spent * spent * spent};
}

}  // namespace anima::detail
