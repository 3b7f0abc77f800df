// A plain play is a lone tween of one float, at normal speed: one record and one lane. Anything
// more that is asked of it makes it a tree.

#include "motion/lanes/plain.hpp"

#include <cmath>

namespace anima::detail::motion {

Playback Engine::play_afresh(Source source, const PlainTween* plain) {
  if (closed_ || !has_node_capacity()) return {};
  if (plain != nullptr && can_be_plain(*plain)) {
    const Id curve = lanes_.share(*plain->ease).id;
    const Id lane = calms(curve) ? no_id : add_lane(curve, plain->length.ticks());
    if (lane != no_id) return issue(add_plain(*plain, curve, lane), plain->on_complete);
    lanes_.unshare(curve);
  }
  const Id id = add_tree(source);
  return id != no_id ? issue({id, plays_[id]}, {}) : Playback{};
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
  lanes_.block_of(play.lane).launch(play.lane, play.from, play.to, now_, after(now_, play.length));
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
