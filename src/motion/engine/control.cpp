// What a handle does to a live play.

#include "motion/engine/engine.hpp"

namespace anima::detail::motion {

namespace {

/// A speed such as 0.01f is read as the fraction that it stands for, as a time is.
double as_meant(double speed) { return speed == 1 ? 1 : seconds(speed).seconds(); }

}  // namespace

/// Follows a change of speed, which may turn it round.
void Engine::apply_speed(Tree& tree) {
  const double speed = as_meant(tree.speed) * as_meant(tree.scope_speed);
  tree.pace = std::abs(speed);
  if (speed != 0 && (speed < 0) != tree.backward && !plays_[tree.play].ended()) {
    tree.backward = speed < 0;
    jump(tree, tree.position);
  }
  retime(tree);
}

Ticks Engine::elapsed(Id play) const {
  if (const Tree* tree = tree_of(play)) return position_now(*tree);
  const Play& plain = plays_[play];
  return plain.phase == Phase::queued ? 0 : std::min(since(plain.start, now_), plain.length);
}

Ticks Engine::duration(Id play) const {
  const Tree* tree = tree_of(play);
  return tree != nullptr ? nodes_[tree->root].total : plays_[play].length;
}

float Engine::progress(Id play) const {
  const Tree* tree = tree_of(play);
  const Node plain{.total = duration(play)};
  const Node& root = tree != nullptr ? nodes_[tree->root] : plain;
  if (root.total == endless && plays_[play].phase == Phase::completed)
    return tree->backward ? 0 : 1;
  return root.total == 0 && !plays_[play].ended() ? 0 : root.share(elapsed(play));
}

void Engine::pause(Id play, bool paused) {
  if (!paused && !plays_[play].is_tree) return;
  Tree& tree = promote(play);
  if (!paused && plays_[play].phase == Phase::completed) {
    const bool backward = tree.speed * tree.scope_speed < 0;
    const Node& root = nodes_[tree.root];
    const bool at_end = root.stage == Stage::done || tree.position >= root.total;
    if (backward ? tree.position == 0 : at_end) return;
    const Ticks position = tree.position;
    restart(play);
    jump(tree, position);
  }
  catch_up(tree, paused);
  tree.paused = paused;
  retime(tree);
}

void Engine::set_speed(Id play, double speed) {
  if (speed == (plays_[play].is_tree ? tree_of(play)->speed : 1)) return;
  Tree& tree = promote(play);
  catch_up(tree, speed == 0);
  tree.speed = speed;
  apply_speed(tree);
}

void Engine::walk_silently(Tree& tree, Ticks limit) {
  tree.begin_round();
  const Node& root = nodes_[tree.root];
  while (root.stage < Stage::closing && root.next <= limit) step(tree, {limit, true});
}

/// Leaves it as playing to `position` would. Only a walk can read the start values on the way.
void Engine::jump(Tree& tree, Ticks position) {
  const bool backward = std::exchange(tree.backward, false);
  const Ticks from = std::min(tree.position, endless - 1);
  position = std::min(position, endless - 1);
  tree.epoch = ++last_epoch_;
  tree.finishing = false;
  walk_silently(tree, from);
  if (position > from) {
    place(tree, from);
    walk_silently(tree, position);
  }
  tree.backward = backward;
  place(tree, position);
  if (plays_[tree.play].ended()) release_claims(tree);
}

void Engine::seek(Id play, Time time) {
  Tree& tree = promote(play);
  jump(tree, std::min(length_of(time), nodes_[tree.root].total));
  retime(tree);
  notify_watchers(tree, true);
}

void Engine::restart(Id play) {
  Tree& tree = promote(play);
  halt(play, Phase::cancelled);
  clear_offsets(tree);
  ++count_;
  enqueue(play, plays_[play]);
  tree.order = ++last_serial_;
  tree.epoch = ++last_epoch_;
  tree.paused = tree.notifying = false;
  for (Id claim = tree.claims; claim != no_id; claim = claims_[claim].next) {
    claims_[claim].lost = false;
  }
  rewind(tree);
  tree.backward = false;
  apply_speed(tree);
}

void Engine::rewind_and_complete(Tree& tree) {
  tree.position = 0;
  tree.epoch = ++last_epoch_;
  retime(tree);
  write_running(tree, tree.root);
  complete(tree);
}

void Engine::finish(Id play) {
  if (plays_[play].ended() || callbacks_.runaway()) return;
  Tree& tree = promote(play);
  dequeue(plays_[play]);
  if (tree.backward) return rewind_and_complete(tree);
  catch_up(tree);
  // It stands still meanwhile, so that its callbacks see it at their own times.
  tree.rate = 0;
  tree.epoch = ++last_epoch_;
  tree.finishing = true;
  tree.begin_round();
  while (nodes_[tree.root].stage != Stage::done) {
    if (!fire(tree, step(tree, {endless, false}))) return;
  }
  complete(tree);
}

void Engine::release(Id play) {
  Tree* tree = tree_of(play);
  if (tree != nullptr && std::exchange(tree->kept, false))
    retire_if_over(play, plays_[play].serial);
}

}  // namespace anima::detail::motion
