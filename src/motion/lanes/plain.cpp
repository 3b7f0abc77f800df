// A lone tween of one float, at normal speed. Anything more that is asked of it makes it a tree.
//
// An `on_complete` often plays the next tween of the same float. That relay is got ready at once,
// while its memory is at hand: it inherits the place in the table of writers, and its lane is
// launched from the value as it stands. If nothing has changed by the next update, it just starts.

#include <cmath>

#include "motion/engine/engine.hpp"

namespace anima::detail::motion {

bool Engine::make_plain(Id play, const PlainTween& tween) {
  const Ticks length = tween.length.ticks();
  const bool called = tween.on_complete.type != nullptr;
  if (tween.target == nullptr || tween.aim > Aim::from_to || !Lanes::suits(length) ||
      !std::isfinite(tween.first) || !std::isfinite(tween.last) ||
      !has_capacity(tracks_.used() + plain_count_) ||
      (called && !has_capacity(callbacks_.pool().used()))) {
    return false;
  }
  const Id curve = lanes_.share(*tween.ease);
  const Id lane = reduced_ && reverses_(lanes_, curve)
                      ? no_id
                      : lanes_.add(curve, length, tween.target, play,
                                   plain_count_ + claims_.used() >= capacity_);
  if (lane == no_id) {
    lanes_.unshare(curve);
    return false;
  }
  Play& record = plays_[play];
  record.lane = lane;
  record.curve = curve;
  record.length = length;
  record.target = tween.target;
  record.from = tween.first;
  record.to = tween.last;
  record.aim = tween.aim;
  if (called) record.on_complete = callbacks_.add(Hook::complete, tween.on_complete);
  reserve_writers(++plain_count_ + claims_.used());
  if (tuned_for_crowds && completing_ != no_id) take_relay(play);
  return true;
}

void Engine::take_relay(Id play) {
  Play& before = plays_[completing_];
  Play& record = plays_[play];
  if (!before.listed || before.target != record.target) return;
  if (record.aim == Aim::to && std::isfinite(*record.target)) {
    record.from = *record.target;
  } else if (record.aim != Aim::from_to) {
    return;
  }
  writers_.replace(hash_of(record.target), completing_, play);
  before.listed = false;
  record.listed = true;
  lanes_.launch(record.lane, record.target, record.from, record.to, step_end_,
                after(step_end_, record.length));
}

void Engine::start_plain(Id play) {
  Play& record = plays_[play];
  dequeue(play);
  record.start = now_;
  if (!record.listed) {
    take_over(record.target, play);
    record.listed = true;
  } else if (record.aim == Aim::from_to || *record.target == record.from) {
    record.aim = Aim::from_to;
    *record.target = record.from;
    return;
  }
  // As in a tree, a value that is not finite counts as the end that was given, or as zero.
  const float found = std::isfinite(*record.target) ? *record.target
                      : record.aim == Aim::by       ? 0
                                                    : record.to;
  constexpr float most = std::numeric_limits<float>::max();
  if (record.aim == Aim::to || record.aim == Aim::by) record.from = found;
  if (record.aim == Aim::by) record.to = std::clamp(record.to + found, -most, most);
  if (record.aim == Aim::from) record.to = found;
  record.aim = Aim::from_to;
  *record.target = record.from;
  lanes_.launch(record.lane, record.target, record.from, record.to, now_,
                after(now_, record.length));
}

void Engine::write_plain(const Play& play) const {
  const double t = static_cast<double>(since(play.start, now_)) / static_cast<double>(play.length);
  const float eased = lanes_.ease(play.curve)(static_cast<float>(t));
  *play.target = nearest_number<float>(mix_numbers(play.from, play.to, eased));
}

void Engine::unlist(Id play) {
  Play& record = plays_[play];
  if (record.listed) writers_.erase(hash_of(record.target), play);
  record.listed = false;
}

void Engine::halt_plain(Id play) {
  unlist(play);
  drop_lane(plays_[play].lane);
}

void Engine::complete_plain(Id play) {
  Play& record = plays_[play];
  const std::uint64_t serial = record.serial;
  if (!record.lost) *record.target = record.to;
  drop_lane(record.lane);
  record.phase = Phase::completed;
  --count_;
  if (record.on_complete != no_id) {
    completing_ = play;
    callbacks_.invoke(record.on_complete);
    completing_ = no_id;
  }
  // Its callback may have made it a tree, which then has no callback left to run.
  retire_if_over(play, serial);
}

Tree& Engine::promote(Id play) {
  if (Tree* tree = tree_of(play)) return *tree;
  const Play plain = plays_[play];
  const Ticks position = elapsed(play);
  halt_plain(play);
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
