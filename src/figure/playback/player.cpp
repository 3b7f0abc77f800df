// How a player keeps time.

#include <anima/figure/player.hpp>

#include <algorithm>
#include <bit>
#include <cmath>

#include "core/access.hpp"
#include "figure/model/definition.hpp"
#include "figure/playback/burst.hpp"
#include "figure/playback/crossfade.hpp"
#include "figure/playback/cue_run.hpp"
#include "figure/playback/player_access.hpp"

namespace anima {

using detail::Access;
using detail::ClipState;

namespace {

bool has_particles(Figure figure, const ClipState& state, Time until) {
  return detail::Throws{*Access::data(figure), state, until}.count() > 0;
}

/// Moves a clip's clock, through a loop's laps.
void move_clock(ClipState& state, Time by) {
  const detail::ClipData* clip = Access::data(state.clip);
  if (clip == nullptr) return;
  const Time to = state.time + by;
  state.time = clip->wrap(to);
  if (state.time == to) return;
  constexpr std::int64_t most = 1 << 30;
  state.laps = static_cast<std::int32_t>(std::clamp(state.laps + clip->lap(to), -most, most));
  state.mark -= to - state.time;
}

}  // namespace

Player::Player(Figure figure) : figure_(figure) { idle(); }

void Player::play(Clip clip, const PlayOptions& options) {
  if (!figure_ || !clip || (!options.restart && clip == this->clip())) return;
  queued_ = 0;
  start(clip, options);
}

bool Player::queue(Clip clip, const PlayOptions& options) {
  if (!figure_ || !clip || queued_ == max_queued) return false;
  queue_[queued_++] = {clip, options.fade, options.fade_back, options.hold};
  return true;
}

void Player::idle(Time fade) {
  if (!figure_) return;
  queued_ = 0;
  start_idle(fade);
}

void Player::stop(Time fade) {
  if (!figure_) return;
  queued_ = 0;
  start({}, {.fade = fade});
  if (fade <= Time{}) left_count_ = 0;
}

Cues Player::update(Time step) {
  Cues cues;
  if (!figure_ || paused_ || step <= Time{} || speed_ == 0) return cues;
  cues.figure_ = Access::data(figure_);
  cues.step_ = step;
  cues.speed_ = std::abs(speed_);
  cues.seed_ = seed_;
  follow_reload();

  const Time distance = step * std::abs(speed_);
  Time travelled;
  while (gives_way()) {
    const Time left = time_left();
    if (left > distance - travelled) break;
    advance(left, travelled, cues);
    travelled += left;
    start_next();
  }
  advance(distance - travelled, travelled, cues);
  return cues;
}

void Player::seek(Time time) {
  if (!figure_) return;
  current_ = {clip(), {}, {}, 0, current_.burst_slot};
  const bool loops = current_.clip.loops();
  move_clock(current_,
             loops ? time : std::clamp(time, {}, length_with_bursts(figure_, current_.clip)));
  fade_.count = 0;
  left_count_ = 0;
  cues_sent_ = 0;
}

void Player::set_speed(double speed) { speed_ = std::isnan(speed) ? 0 : speed; }

Clip Player::clip() const { return detail::PlayerAccess::clip(*this); }

bool Player::done() const {
  if (queued_ > 0 || left_count_ > 0 || fade_.count > 0) return false;
  if (idling_ || !current_.clip) return true;
  if (!hold_ || current_.clip.loops()) return false;
  return speed_ < 0 ? current_.time <= Time{}
                    : current_.time >= length_with_bursts(figure_, current_.clip);
}

void Player::start(Clip clip, const PlayOptions& options) {
  follow_reload();
  const std::uint8_t burst_slot = keep_particles();
  fade_from_present(options.fade);
  const Time from = speed_ < 0 && !clip.loops() ? figure_.length(clip) : Time{};
  current_ = {clip, from, from, 0, burst_slot};
  hold_ = options.hold;
  fade_back_ = options.fade_back;
  idling_ = false;
}

void Player::start_idle(Time fade) {
  const std::span<const Clip> listed = figure_.clips();
  start(listed.empty() ? Clip{} : listed.front(), {.fade = fade, .hold = true});
  idling_ = true;
}

void Player::start_next() {
  if (queued_ == 0) return start_idle(fade_back_);
  const Queued next = queue_.front();
  std::copy(queue_.begin() + 1, queue_.end(), queue_.begin());
  --queued_;
  start(next.clip, {.fade = next.fade, .hold = next.hold, .fade_back = next.fade_back});
}

void Player::fade_from_present(Time length) {
  const int before = fade_.count;
  if (before == 0) {
    current_.mark = current_.time;
    origins_.front() = {};
  }
  const auto places = begin_fade(fade_, length);
  for (int i = 0; i <= before; ++i) {
    if (places[i] < 0) continue;
    const auto [origin, after_mark] = origins_[i];
    outgoing_[places[i]] = i < before ? outgoing_[i] : current_;
    origins_[places[i]] = {origin < 0 ? -1 : places[origin], after_mark};
  }
  if (fade_.count == 0) return;
  // The heaviest never drains before a clip that turns from it, so no part jumps when one does.
  const float* shares = fade_.shares.data();
  const auto heaviest = static_cast<int>(std::max_element(shares, shares + fade_.count) - shares);
  const Time since = outgoing_[heaviest].time - outgoing_[heaviest].mark;
  origins_[fade_.count] = {heaviest, static_cast<float>(since.seconds())};
}

/// Keeps the current clip if it has particles in the air, and gives a burst slot that is free.
std::uint8_t Player::keep_particles() {
  if (has_particles(figure_, current_, current_.time)) {
    if (left_count_ == left_.size()) {
      std::copy(left_.begin() + 1, left_.end(), left_.begin());
      --left_count_;
    }
    ClipState& kept = left_[left_count_++];
    kept = current_;
    kept.mark = kept.time;
  }
  unsigned taken = 0;
  for (const ClipState& left : std::span{left_.data(), left_count_}) taken |= 1U << left.burst_slot;
  return static_cast<std::uint8_t>(std::countr_one(taken));
}

/// A reload may have changed which clip is the idle, or shortened the loop that is playing.
void Player::follow_reload() {
  current_.clip = clip();
  move_clock(current_, {});
}

bool Player::gives_way() const {
  return queued_ > 0 || (current_.clip && !hold_ && !current_.clip.loops());
}

Time Player::time_left() const {
  const Clip playing = current_.clip;
  if (speed_ < 0)
    return playing.loops() && current_.time == Time{} ? playing.duration() : current_.time;
  return std::max(Time{}, figure_.length(playing) - current_.time);
}

void Player::advance(Time distance, Time travelled, Cues& cues) {
  const Time by = speed_ < 0 ? -distance : distance;
  if (const detail::ClipData* clip = Access::data(current_.clip);
      clip && !clip->cue_ticks.empty()) {
    detail::CueRun run = detail::cues_crossed(*clip, current_.time, current_.time + by, travelled,
                                              speed_ < 0 ? -1 : 1);
    if constexpr (detail::built_with_live_sound) {
      run.sent = cues_sent_;
      cues_sent_ += static_cast<std::uint32_t>(run.count);
    }
    cues.add(run);
  }
  move_clock(current_, by);
  if (current_.clip && !current_.clip.loops()) {
    // A held one-shot's clock stops once nothing more can change, ready to be turned back.
    if (current_.time > current_.clip.duration()) {
      current_.time = std::min(current_.time, length_with_bursts(figure_, current_.clip));
    }
    current_.time = std::max(current_.time, Time{});
  }

  if (fade_.count > 0) {
    for (int i = 0; i < fade_.count; ++i) move_clock(outgoing_[i], by);
    advance_fade(fade_, distance);
  }

  std::uint8_t kept = 0;
  for (ClipState& left : std::span{left_.data(), left_count_}) {
    move_clock(left, distance);
    if (has_particles(figure_, left, left.mark)) left_[kept++] = left;
  }
  left_count_ = kept;
}

}  // namespace anima
