// Works out a tree's values at any time, for seeking and for going backwards. Every leaf proposes
// its value, in the order in which a walk would meet them, and each claim keeps the candidate that
// started last. A group on its way back counts as one leaf that starts where it turns.

#include "motion/engine/engine.hpp"

namespace anima::detail::motion {

struct Engine::View {
  /// The outermost group on its way back around the node, when it turned, and whether it still
  /// runs.
  Id returning = no_id;
  Ticks turn = 0;
  bool running = true;
  /// Nodes are to be left as a walk to this time would leave them.
  bool placing = false;
  /// This is a jump, of which `on_update` is not told.
  bool jumping = false;
  /// An earlier lap has proposed its values, which stand until a leaf starts again.
  bool lapped = false;
};

void Engine::propose(const Tree& tree, Id leaf, Ticks start, double progress, bool running,
                     const View& view) {
  ++leaves_visited_;
  if (rests(tree, nodes_[leaf])) return;
  const bool inside = view.returning != no_id;
  const Ticks key = progress < 0 ? -1 - start : start;
  Candidate made{.source = inside ? view.returning : leaf,
                 .start = inside ? view.turn : key,
                 .inner_start = key,
                 .progress = progress,
                 .running = inside ? view.running : running};
  made.track = nodes_[leaf].first_track;
  for (Id left = nodes_[leaf].track_count; left > 0;
       --left, made.track = tracks_[made.track].next) {
    if (!tracks_[made.track].started) continue;
    Candidate& best = claims_[tracks_[made.track].claim].candidate;
    made.shift = shift_of(tracks_[made.track]);
    const bool same = best.source == made.source && best.start == made.start;
    const Ticks mine = same ? made.inner_start : made.start;
    const Ticks theirs = same ? best.inner_start : best.start;
    // On a tie the later in the tree wins; among those that lie ahead, the earlier.
    if (best.track == no_id || mine > theirs || (mine == theirs && mine >= 0)) best = made;
  }
}

/// `into` is negative for a pass that lies ahead.
void Engine::sample_pass(const Tree& tree, Id id, Ticks begin, std::int64_t pass, Ticks into,
                         View view) {
  Node& node = nodes_[id];
  node.written_pass = pass;
  const bool returning = node.returns_on(pass);
  const Ticks lap_begin = plus(begin, times(node.length, returning ? pass - 1 : pass));
  if (node.is_leaf()) {
    const double progress = into < 0 ? -1 : node.progress(pass, into);
    return propose(tree, id, lap_begin, progress, into >= 0 && into < node.length, view);
  }
  if (returning) {
    if (view.returning == no_id) {
      view.returning = id;
      view.turn = plus(lap_begin, node.length);
      view.running = into < node.length;
    }
    view.placing = view.lapped = false;
    into = node.length - into;
  }
  for (Id child = node.first_child; child != no_id; child = nodes_[child].sibling) {
    const Ticks offset = nodes_[child].offset;
    sample_tree(tree, child, plus(lap_begin, offset), std::max<Ticks>(into - offset, -1), view);
  }
}

/// The node began at `begin` and has run for `elapsed`, which is negative if it lies ahead.
void Engine::sample_tree(const Tree& tree, Id id, Ticks begin, Ticks elapsed, View view) {
  Node& node = nodes_[id];
  const bool ahead = elapsed < 0;
  const bool ended = elapsed >= node.total;
  const std::int64_t pass = ahead              ? 0
                            : ended            ? std::int64_t{node.laps} * node.passes_a_lap() - 1
                            : node.length == 0 ? node.passes_a_lap() - 1
                                               : elapsed / node.length;
  const Ticks into = ahead ? -1 : ended || node.length == 0 ? node.length : elapsed % node.length;

  if (node.laps != 0) {
    if (pass > 0 && !node.is_leaf() && !node.returns_on(pass) && into < node.length) {
      View earlier = view;
      earlier.placing = false;
      sample_pass(tree, id, begin, pass - 1, node.length, earlier);
      view.lapped = true;
    }
    sample_pass(tree, id, begin, pass, into, view);
    if (node.hooks != no_id && !(ahead && view.lapped)) {
      const WatchState state = ahead   ? WatchState::ahead
                               : ended ? WatchState::ended
                                       : WatchState::running;
      mark_watchers(tree, node, ahead ? 0 : node.share(elapsed),
                    ahead ? 0 : node.progress(pass, into), state, view.jumping);
    }
  }
  if (!view.placing) return;

  node.begin = begin;
  node.pass = pass;
  node.cursor = node.hooks;
  if (ahead || ended) {
    node.stage = ahead ? Stage::waiting : id == tree.root ? Stage::closing : Stage::done;
    node.next = ahead ? begin : plus(begin, node.total);
  } else if (node.length == 0) {
    node.stage = Stage::between;
    node.next = plus(begin, elapsed + 1);
    ++node.pass;
  } else {
    node.stage = Stage::running;
    const bool walked = !node.is_leaf() && !node.returns_on(pass);
    node.next = walked ? nodes_[earliest_child(node)].next : plus(node.pass_begin(), node.length);
  }
}

/// Writes the candidates for the numbers that the node `id` holds, and forgets all of them.
void Engine::write_candidates(const Tree& tree, Id id) {
  for_each_track(id, [&](const Track& track) {
    Claim& claim = claims_[track.claim];
    const Id best = std::exchange(claim.candidate.track, no_id);
    if (best == no_id || claim.holder != id) return;
    write(tree, tracks_[best], claim.candidate.progress, claim.candidate.shift);
  });
}

/// Writes a group that is `into` its way back, or the root of a play that is going backwards.
void Engine::write_reversed(const Tree& tree, Id id, Ticks into) {
  if (tree.backward) {
    sample_tree(tree, id, 0, tree.position, {});
  } else {
    sample_pass(tree, id, 0, 1, into, {});
  }
  write_candidates(tree, id);
}

/// Puts every node and value where it is at `position`, or before the start if that is negative.
void Engine::place(Tree& tree, Ticks position) {
  tree.position = std::max<Ticks>(position, 0);
  sample_tree(tree, tree.root, 0, position, {.placing = true, .jumping = true});
  for (Id id = tree.claims; id != no_id; id = claims_[id].next) {
    Claim& claim = claims_[id];
    const Candidate best = std::exchange(claim.candidate, {});
    bool holds = false;
    if (best.track != no_id && !claim.lost) {
      hold(id, tree.backward ? tree.root : best.source);
      write(tree, tracks_[best.track], best.progress, best.shift);
      holds = tree.backward ? best.start >= 0 : best.running;
    }
    if (!holds) release_claim(id);
  }
}

/// Puts every node before the start, and writes nothing.
void Engine::rewind(Tree& tree) {
  tree.position = 0;
  sample_tree(tree, tree.root, 0, -1, {.placing = true, .lapped = true});
  for (Id id = tree.claims; id != no_id; id = claims_[id].next) claims_[id].candidate = {};
  for (Id id = tree.watchers.next; id != no_id; id = callbacks_[id].list.next) {
    callbacks_[id].pending = false;
  }
}

}  // namespace anima::detail::motion
