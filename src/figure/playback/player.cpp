// How a player keeps time.

#include <anima/figure/player.hpp>

#include <algorithm>
#include <cmath>

#include "core/access.hpp"
#include "figure/model/definition.hpp"
#include "figure/playback/burst.hpp"
#include "figure/playback/crossfade.hpp"
#include "figure/playback/player_access.hpp"

namespace anima {

using detail::Access;
using detail::Take;

namespace {

bool has_particles(Figure figure, const Take& take, Time until) {
  return detail::Throws{*Access::data(figure), take, until}.count() > 0;
}

}  // namespace

Player::Player(Figure figure) : figure_(figure) { idle(); }

void Player::play(Clip clip, const PlayOptions& options) {
  if (!figure_ || !clip) return;
  queued_ = 0;
  start(clip, options);
}

bool Player::queue(Clip clip, const PlayOptions& options) {
  if (!figure_ || !clip || queued_ == max_queued) return false;
  queue_[queued_++] = {clip, options};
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
  cues.speed_ = speed_;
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
  take_ = {clip(), {}, {}};
  const bool loops = take_.clip.loops();
  move_take(take_, loops ? time : std::clamp(time, {}, length_with_bursts(figure_, take_.clip)));
  fade_.count = 0;
  left_count_ = 0;
}

void Player::set_speed(double speed) { speed_ = std::isnan(speed) ? 0 : speed; }

Clip Player::clip() const { return detail::PlayerAccess::clip(*this); }

bool Player::done() const {
  if (queued_ > 0 || left_count_ > 0) return false;
  if (idling_ || !take_.clip) return true;
  if (!hold_ || take_.clip.loops()) return false;
  return speed_ < 0 ? take_.time <= Time{} : take_.time >= length_with_bursts(figure_, take_.clip);
}

void Player::start(Clip clip, const PlayOptions& options) {
  follow_reload();
  keep_particles();
  begin_fade(fade_, take_, options.fade);
  const Time from = speed_ < 0 && !clip.loops() ? figure_.length(clip) : Time{};
  take_ = {clip, from, from};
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
  start(next.clip, next.options);
}

void Player::keep_particles() {
  if (!has_particles(figure_, take_, take_.time)) return;
  if (left_count_ == left_.size()) {
    std::copy(left_.begin() + 1, left_.end(), left_.begin());
    --left_count_;
  }
  Take& kept = left_[left_count_++];
  kept = take_;
  kept.mark = kept.time;
}

/// A reload may have changed which clip is the idle, or shortened the loop that is playing.
void Player::follow_reload() {
  take_.clip = clip();
  move_take(take_, {});
}

bool Player::gives_way() const {
  return queued_ > 0 || (take_.clip && !hold_ && !take_.clip.loops());
}

Time Player::time_left() const {
  const Clip playing = take_.clip;
  if (speed_ < 0) return playing.loops() && take_.time == Time{} ? playing.duration() : take_.time;
  return std::max(Time{}, figure_.length(playing) - take_.time);
}

void Player::advance(Time distance, Time travelled, Cues& cues) {
  const Time by = speed_ < 0 ? -distance : distance;
  cues.add(take_.clip, take_.time, distance, travelled);
  move_take(take_, by);
  if (take_.clip && !take_.clip.loops()) {
    // A held one-shot's clock stops once nothing more can change, ready to be turned back.
    if (take_.time > take_.clip.duration()) {
      take_.time = std::min(take_.time, length_with_bursts(figure_, take_.clip));
    }
    take_.time = std::max(take_.time, Time{});
  }

  if (fade_.count > 0) {
    for (int i = 0; i < fade_.count; ++i) move_take(fade_.takes[i], by);
    fade_.elapsed += distance;
    if (fade_.elapsed >= fade_.length) fade_.count = 0;
  }

  std::uint8_t kept = 0;
  for (Take& take : std::span{left_.data(), left_count_}) {
    move_take(take, distance);
    if (has_particles(figure_, take, take.mark)) left_[kept++] = take;
  }
  left_count_ = kept;
}

}  // namespace anima
