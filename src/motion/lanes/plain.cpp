// A plain play is a lone tween of one float, at normal speed: one record and one lane. Anything
// more that is asked of it makes it a tree. `Engine::play` is here because this is its quick path.
//
// An `on_complete` often plays the next tween of the same float. That successor takes the lane
// where it lies, and with it the place in the table of writers, and is launched at once from the
// value as it stands. If the value is still the same at the next update, starting it touches
// nothing more.

#include <cmath>

#include "motion/engine/engine.hpp"

namespace anima::detail::motion {

Playback Engine::play(Source source, const PlainTween* plain) {
  if (closed_ || (fixed_ && !has_node_capacity())) return {};
  Id id = plain != nullptr ? add_plain(*plain) : no_id;
  if (id == no_id) id = add_tree(source);
  if (id == no_id) return {};
  ++count_;
  enqueue(id);
  Playback handle;
  handle.serial_ = plays_[id].serial;
  handle.slot_ = id;
  handle.engine_ = EngineRef(this);
  return handle;
}

/// Gives `no_id` if it has to be a tree after all.
inline Id Engine::add_plain(const PlainTween& given) {
  const PlainTween tween = given;
  const Ticks length = tween.length.ticks();
  const bool called = tween.on_complete.type != nullptr;
  if (tween.target == nullptr || tween.aim > Aim::from_to || !Lanes::suits(length) ||
      !std::isfinite(tween.first) || !std::isfinite(tween.last)) {
    return no_id;
  }
  if (fixed_ && (!has_capacity(tracks_.used() + plain_count_) ||
                 (called && !has_capacity(callbacks_.count())))) {
    return no_id;
  }
  const Id curve = lanes_.share(*tween.ease);
  Play* const before = tuned_for_crowds ? completing_ : nullptr;
  const bool calmed = reduced_ && reverses_(lanes_, curve);
  const bool succeeds = !calmed && before != nullptr && before->listed &&
                        before->target == tween.target &&
                        lanes_.reassign(before->lane, curve, length);
  const Id lane = succeeds ? before->lane : calmed ? no_id : add_lane(curve, length);
  if (lane == no_id) {
    lanes_.unshare(curve);
    return no_id;
  }

  const bool reads = succeeds && tween.aim == Aim::to && std::isfinite(*tween.target);
  const bool launched = reads || (succeeds && tween.aim == Aim::from_to);
  const float from = reads ? *tween.target : tween.first;
  if (launched) lanes_.launch(lane, from, tween.last, step_end_, after(step_end_, length));
  if (succeeds) {
    before->lane = no_id;
    before->listed = false;
  }
  const Id id = plays_.add();
  Play& play = plays_[id];
  play.lane = lane;
  play.serial = ++last_serial_;
  play.length = length;
  play.target = tween.target;
  play.from = from;
  play.to = tween.last;
  play.curve = curve;
  play.aim = tween.aim;
  play.listed = succeeds;
  play.launched = launched;
  lanes_.set_owner(lane, id);
  ++plain_count_;
  if (called) play.on_complete = callbacks_.add(Hook::complete, tween.on_complete);
  return id;
}

void Engine::start_plain(Play& play) {
  dequeue(play);
  play.start = now_;
  const bool ready = play.listed && play.launched;
  if (!play.listed) take_over(play.target, play.lane);
  play.listed = true;
  const Aim aim = std::exchange(play.aim, Aim::from_to);
  const Offsets::Lifted lifted(offsets_, play.target);
  if (ready && *play.target == play.from) return;

  // As in a tree, a value that is not finite counts as the end that was given, or as zero.
  const float found = std::isfinite(*play.target) ? *play.target : aim == Aim::by ? 0 : play.to;
  constexpr float most = std::numeric_limits<float>::max();
  if (aim == Aim::to || aim == Aim::by) play.from = found;
  if (aim == Aim::by) play.to = std::clamp(play.to + found, -most, most);
  if (aim == Aim::from) play.to = found;
  *play.target = play.from;
  if (ready && aim == Aim::from_to) return;
  lanes_.set_target(play.lane, play.target);
  lanes_.launch(play.lane, play.from, play.to, now_, after(now_, play.length));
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

/// Writes its value as of this instant, which the kernel has run past.
void Engine::write_plain(const Play& play) {
  const double t = static_cast<double>(since(play.start, now_)) / static_cast<double>(play.length);
  const float eased = lanes_.ease(play.curve)(static_cast<float>(t));
  const Offsets::Lifted lifted(offsets_, play.target);
  *play.target = nearest_number<float>(mix_numbers(play.from, play.to, eased));
}

void Engine::halt_plain(Play& play) {
  if (play.listed) writers_.erase(hash_of(play.target), play.lane);
  play.listed = false;
  drop_lane(play.lane);
}

void Engine::retire_plain(Id id, Play& play) {
  if (play.peers.previous != no_id) leave(id);
  if (play.lane != no_id) halt_plain(play);
  if (play.on_complete != no_id) callbacks_.remove(play.on_complete);
  lanes_.unshare(play.curve);
  --plain_count_;
  play.live = false;
  plays_.remove(id);
}

void Engine::complete_plain(Id id, Play& play) {
  const std::uint64_t serial = play.serial;
  if (!play.lost) {
    const Offsets::Lifted lifted(offsets_, play.target);
    *play.target = play.to;
  }
  play.phase = Phase::completed;
  --count_;
  if (play.on_complete != no_id) {
    completing_ = &play;
    callbacks_.invoke(play.on_complete);
    completing_ = nullptr;
  }
  // Its callback may have dropped it, or made it a tree, which then has no callback left to run.
  if (play.is_tree || !play.live || play.serial != serial) return retire_if_over(id, serial);
  retire_plain(id, play);
  callbacks_.sweep();
}

/// The play's tree, which a plain play is given now.
Tree& Engine::promote(Id play) {
  if (Tree* tree = tree_of(play)) return *tree;
  const Play plain = plays_[play];
  const Ticks position = elapsed(play);
  halt_plain(plays_[play]);
  --plain_count_;

  struct Lone {
    void emit(Builder& builder) const {
      builder.open({});
      builder.leaf(Time::from_ticks(play.length), ease, play.aim);
      builder.number({play.target, &number_type<float>, &play.from, &play.to, play.to});
      builder.close();
    }

    const Play& play;
    Ease ease;
  };
  const Lone lone{plain, lanes_.ease(plain.curve)};
  lanes_.unshare(plain.curve);
  Tree& tree = *build(play, {emit_as<Lone>, &lone});
  Node& root = nodes_[tree.root];
  root.hooks = plain.on_complete;
  if (plain.phase == Phase::queued) return tree;

  Track& track = tracks_[root.first_track];
  track.before = track.first;
  track.from = plain.from;
  track.started = true;
  claims_[track.claim].lost = plain.lost;
  root.stage = plain.ended() ? Stage::done : Stage::running;
  root.next = plain.length;
  tree.position = position;
  if (!plain.ended() && !plain.lost) hold(track.claim, tree.root);
  retime(tree);
  return tree;
}

}  // namespace anima::detail::motion
