// An `on_complete` often plays the next tween of the same float. That successor takes the lane
// where it lies, and with it the place in the table of writers, and is launched at once from the
// value as it stands. If the value is still the same at the next update, starting it touches
// nothing more. A build for size plays it as any other.

#include <cmath>

#include "motion/lanes/plain.hpp"

namespace anima::detail::motion {

Playback Engine::play(Source source, const PlainTween* plain) {
  const bool follows = tuned_for_crowds && plain != nullptr && completing_ != nullptr &&
                       completing_->listed && completing_->target == plain->target;
  return follows ? play_successor(source, *plain) : play_afresh(source, plain);
}

Playback Engine::play_successor(Source source, const PlainTween& tween) {
  if (!can_be_plain(tween)) return play_afresh(source, &tween);
  const Lanes::Share curve = lanes_.share(*tween.ease);
  Play& before = *completing_;
  const Id lane = before.lane;
  const Ticks length = tween.length.ticks();
  LaneBlock& block = lanes_.block_of(lane);
  if (calms(curve.id) || !Lanes::belongs_in(block, curve, length)) {
    lanes_.unshare(curve.id);
    return play_afresh(source, &tween);
  }

  const bool reads = tween.aim == Aim::to && std::isfinite(*tween.target);
  const bool launched = reads || tween.aim == Aim::from_to;
  const float from = reads ? *tween.target : tween.first;
  if (launched) block.launch(lane, from, tween.last, step_end_, after(step_end_, length));
  block.set_curve(lane, curve.code);
  before.lane = no_id;
  before.listed = false;

  const Placed<Play> made = add_plain(tween, curve.id, lane);
  made.record.from = from;
  made.record.listed = true;
  made.record.launched = launched;
  return issue(made, tween.on_complete);
}

/// Starts the successors at the head of the queue that were launched from the value as it still is.
/// It is `start_plain` for them, in a loop so short that the processor waits for many at once.
void Engine::start_successors(std::uint64_t newest) {
  if (!offsets_.empty() || events_.first_by(now_) != nullptr) return;
  const Instant now = now_;
  Id id = queue_.next;
  for (std::size_t turn = prefetch_batch; id != no_id; ++turn) {
    // They have the records of the plays that ended, in much the same order.
    if (turn < ending_count_) prefetch(&plays_[endings_[turn]]);
    Play& play = plays_[id];
    if (play.is_tree || !play.listed || !play.launched || play.serial > newest) break;
    if (*play.target != play.from) break;
    id = play.queue.next;
    play.start = now;
    play.phase = Phase::running;
    play.aim = Aim::from_to;
  }
  queue_.next = id;
  (id != no_id ? plays_[id].queue : queue_).previous = no_id;
}

}  // namespace anima::detail::motion
