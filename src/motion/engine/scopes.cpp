// Settings that hold for many plays: a scope's, and Reduce Motion.

#include "motion/engine/engine.hpp"

namespace anima::detail::motion {

namespace {

bool reverses(const Lanes& lanes, Id curve) { return lanes.reverses(curve); }

}  // namespace

Id Engine::add_list() { return lists_.add(); }

void Engine::remove_list(Id list) {
  reset(list, Targets::maybe_freed);
  lists_.remove(list);
}

Id Engine::first_play(Id list) const {
  return list != no_id ? lists_[list].first : next_play(no_id, no_id);
}

Id Engine::next_play(Id list, Id play) const {
  if (list != no_id) return plays_[play].peers.next;
  while (++play < plays_.end()) {
    if (plays_[play].live) return play;
  }
  return no_id;
}

std::size_t Engine::count(Id list) const {
  std::size_t running = 0;
  for (Id play = first_play(list); play != no_id; play = next_play(list, play)) {
    running += plays_[play].ended() ? 0 : 1;
  }
  return running;
}

Playback Engine::play_in(const ScopeState& scope, Source source, const PlainTween* plain) {
  const bool usual = !scope.paused && scope.speed == 1 && !scope.reduced;
  Playback handle = play(source, usual ? plain : nullptr);
  if (handle) join(handle.slot_, scope);
  return handle;
}

void Engine::join(Id play, const ScopeState& scope) {
  const Id next = std::exchange(lists_[scope.list].first, play);
  plays_[play].peers = {scope.list | list_bit, next};
  if (next != no_id) plays_[next].peers.previous = play;
  if (Tree* tree = tree_of(play)) adopt(*tree, scope);
}

void Engine::leave(Id play) {
  const auto [previous, next] = plays_[play].peers;
  if (previous == no_id) return;
  if (next != no_id) plays_[next].peers.previous = previous;
  ((previous & list_bit) != 0 ? lists_[previous & ~list_bit].first : plays_[previous].peers.next) =
      next;
}

void Engine::adopt(Tree& tree, const ScopeState& scope) {
  catch_up(tree);
  tree.scope_speed = scope.speed;
  tree.scope_paused = scope.paused;
  tree.scope_reduced = scope.reduced;
  apply_speed(tree);
  refresh_reduced(tree);
}

void Engine::apply(const ScopeState& scope) {
  for (Id play = first_play(scope.list); play != no_id; play = next_play(scope.list, play)) {
    adopt(promote(play), scope);
  }
}

void Engine::set_reduced(bool on) {
  if (std::exchange(reduced_, on) == on) return;
  reverses_ = reverses;
  for (Id play = first_play(no_id); play != no_id; play = next_play(no_id, play)) {
    if (plays_[play].is_tree) {
      refresh_reduced(promote(play));
    } else if (lanes_.reverses(plays_[play].curve)) {
      promote(play);
    }
  }
}

void Engine::refresh_reduced(Tree& tree) {
  const bool on = reduced_ || tree.scope_reduced;
  if (on == tree.reduced) return;
  reverses_ = reverses;
  catch_up(tree);
  // A loop rests where it began, and takes up again where it would have been.
  const bool replay =
      tree.has_loops && !plays_[tree.play].ended() && nodes_[tree.root].stage != Stage::waiting;
  const Ticks position = tree.position;
  if (replay) place(tree, -1);
  tree.reduced = on;
  if (replay) jump(tree, position);
  retime(tree);
}

}  // namespace anima::detail::motion
