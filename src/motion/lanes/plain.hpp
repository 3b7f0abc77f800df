#pragma once

// How a plain play is made and retired. These are inline, since a crowd's tweens replace each other
// by the thousand in a frame.

#include <cmath>

#include "motion/engine/engine.hpp"

namespace anima::detail::motion {

inline bool Engine::can_be_plain(const PlainTween& tween) const {
  if (tween.target == nullptr || tween.aim > Aim::from_to || !Lanes::suits(tween.length.ticks()) ||
      !std::isfinite(tween.first) || !std::isfinite(tween.last)) {
    return false;
  }
  return !fixed_ || (has_node_capacity() && has_capacity(tracks_.used() + plain_count_) &&
                     (tween.on_complete.type == nullptr || has_capacity(callbacks_.count())));
}

/// The play takes over the lane, and a share of the curve.
inline Placed<Play> Engine::add_plain(const PlainTween& tween, Id curve, Id lane) {
  const Placed<Play> made = plays_.place_new();
  Play& play = made.record;
  play.lane = lane;
  play.serial = ++last_serial_;
  play.length = tween.length.ticks();
  play.target = tween.target;
  play.from = tween.first;
  play.to = tween.last;
  play.curve = curve;
  play.aim = tween.aim;
  lanes_.set_owner(lane, made.id);
  ++plain_count_;
  return made;
}

/// Gives a new play its callback, if it is plain and has one, then queues it and makes its handle.
inline Playback Engine::issue(Placed<Play> made, Callable on_complete) {
  const auto [id, play] = made;
  if (on_complete.type != nullptr) play.on_complete = callbacks_.add(Hook::complete, on_complete);
  ++count_;
  enqueue(id, play);
  Playback handle;
  handle.serial_ = play.serial;
  handle.slot_ = id;
  handle.engine_ = EngineRef(this);
  return handle;
}

inline void Engine::retire_plain(Id id, Play& play) {
  if (play.peers.previous != no_id) leave(id);
  if (play.lane != no_id) halt_plain(play);
  if (play.on_complete != no_id) callbacks_.remove(play.on_complete);
  lanes_.unshare(play.curve);
  --plain_count_;
  play.live = false;
  plays_.remove(id, play);
}

}  // namespace anima::detail::motion
