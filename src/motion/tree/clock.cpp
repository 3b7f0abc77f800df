// Ties a tree's position to the tweener's clock, and keeps its next event in the queue.

#include <cmath>

#include "motion/engine/engine.hpp"

namespace anima::detail::motion {
namespace {

/// What is left over below a thousandth of a tick is the noise of a double.
constexpr double noise = 1e-3;

Ticks saturate(double ticks) {
  constexpr auto most = static_cast<double>(endless);
  return ticks < most ? static_cast<Ticks>(std::max(ticks, -most)) : endless;
}

}  // namespace

/// Where it would be at `at`, if nothing happened on the way.
Ticks Engine::reach(const Tree& tree, Instant at) const {
  Ticks moved = std::clamp<Ticks>(since(tree.anchor, at), 0, endless);
  if (tree.rate != 1) moved = saturate(static_cast<double>(moved) * tree.rate + noise);
  return tree.backward ? std::max<Ticks>(tree.origin - moved, 0) : plus(tree.origin, moved);
}

/// It never runs ahead of an event that has not been dealt with.
Ticks Engine::position_now(const Tree& tree) const {
  if (tree.rate == 0) return tree.position;
  if (tree.backward) return reach(tree, now_);
  return std::max(tree.position, std::min(reach(tree, now_), nodes_[tree.root].next));
}

/// From its anchor until it is at `position`.
Ticks Engine::wait_for(const Tree& tree, Ticks position) const {
  if (position >= endless) return endless;
  const Ticks distance = tree.backward ? tree.origin - position : position - tree.origin;
  if (tree.rate == 1) return distance;
  return saturate(std::ceil((static_cast<double>(distance) - noise) / tree.rate));
}

Ticks Engine::wait_for_event(const Tree& tree) const {
  return std::max<Ticks>(wait_for(tree, tree.backward ? 0 : nodes_[tree.root].next), 0);
}

/// Brings the tree up to this instant before its pace changes; `retime` comes after the change. One
/// that is `stopping` will not be written again, so no leaf of it may be skipped.
void Engine::catch_up(Tree& tree, bool stopping) {
  if (tree.rate == 0) return;
  tree.position = position_now(tree);
  if (!stale_) return;
  if (stopping) {
    write_running(tree, tree.root);
  } else {
    write_for_callback(tree);
  }
}

void Engine::retime(Tree& tree) {
  const Phase phase = plays_[tree.play].phase;
  if (phase == Phase::completed || phase == Phase::cancelled) return;
  for (Id claim = tree.claims; tree.has_lanes && claim != no_id; claim = claims_[claim].next) {
    drop_lane(claims_[claim].lane);
  }
  tree.has_lanes = false;
  reset_step_counts(tree);
  tree.origin = tree.position;
  tree.anchor = updating_ && ++tree.jumps > most_laps ? after(step_end_, 1) : now_;
  tree.rate = phase == Phase::running && !tree.paused && !tree.scope_paused ? tree.pace : 0;
  tree.rate > 0 ? keep_awake(tree) : let_sleep(tree);
  schedule(tree);
}

void Engine::schedule(Tree& tree) {
  if (tree.rate == 0) return events_.clear(tree);
  const Ticks from_anchor = wait_for_event(tree);
  Ticks wait =
      from_anchor < endless ? std::max<Ticks>(since(now_, after(tree.anchor, from_anchor)), 0) : -1;
  if (updating_ && tree.watchers.next != no_id && tree.notified != updates_) {
    const Ticks left = since(now_, step_end_);
    wait = wait < 0 ? left : std::min(wait, left);
  }
  wait < 0 ? events_.clear(tree) : events_.set(tree, after(now_, wait));
}

void Engine::keep_awake(Tree& tree) {
  if (tree.awake != no_id) return;
  tree.awake = static_cast<Id>(awake_count_++);
  awake_[tree.awake] = tree.id;
}

void Engine::let_sleep(Tree& tree) {
  if (tree.awake == no_id) return;
  const Id last = awake_[--awake_count_];
  awake_[tree.awake] = last;
  trees_[last].awake = tree.awake;
  tree.awake = no_id;
}

void Engine::reset_step_counts(Tree& tree) const {
  if (std::exchange(tree.woken, updates_) == updates_) return;
  tree.begin_round();
  tree.jumps = 0;
}

}  // namespace anima::detail::motion
