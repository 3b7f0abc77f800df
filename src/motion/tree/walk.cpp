// Plays a tree forwards. Each node knows when it or anything in it next has something to do, so the
// next event is found from the root in a few steps. A step never calls a callback: it returns one,
// and leaves the tree whole, so that the callback may do anything.

#include "motion/engine/engine.hpp"

namespace anima::detail::motion {
namespace {

bool overrun(const Tree& tree, const Node& node) {
  return node.round == tree.round && node.laps_this_round > most_laps;
}

/// A group on its way back is not walked: it writes its values as a leaf does.
bool writes_itself(const Node& node) { return node.is_leaf() || node.returns_on(node.pass); }

/// Whether `finish` stops at the end of its present lap.
bool stops_early(const Tree& tree, const Node& node) {
  return tree.finishing && (node.laps == endless_laps || node.length == endless);
}

void begin_closing(const Tree& tree, Node& node) {
  node.stage = node.hooks != no_id ? Stage::closing : Stage::done;
  node.cursor = node.hooks;
  node.next = tree.position;
}

/// Goes on to the last whole lap before `limit`, if that is a later one. Every lap leaves the same
/// values, so that lap stands for those that are left out.
bool skip_laps(const Tree& tree, Node& node, Ticks limit) {
  const Ticks period = times(node.length, node.passes_a_lap());
  const std::int64_t last = node.laps == endless_laps ? endless : node.laps - 1;
  if (stops_early(tree, node) || node.spins()) return false;
  const std::int64_t lap =
      period == 0 || tree.finishing ? last : std::min(last, (limit - node.begin) / period - 1);
  if (lap * node.passes_a_lap() <= node.pass) return false;
  node.pass = lap * node.passes_a_lap();
  node.stage = Stage::between;
  node.next = node.pass_begin();
  return true;
}

}  // namespace

Id Engine::earliest_child(const Node& group) const {
  Id earliest = no_id;
  for (Id id = group.first_child; id != no_id; id = nodes_[id].sibling) {
    const Node& child = nodes_[id];
    if (child.stage == Stage::done) continue;
    if (earliest == no_id || child.next < nodes_[earliest].next) earliest = id;
  }
  return earliest;
}

/// Moves to the tree's next event, and returns the callback that it fires, if any.
Id Engine::step(Tree& tree, Walk walk) {
  Id id = tree.root;
  tree.position = std::max(tree.position, nodes_[id].next);
  while (nodes_[id].stage == Stage::running && !writes_itself(nodes_[id])) {
    const Id child = earliest_child(nodes_[id]);
    if (child == no_id) break;
    walk.silent = walk.silent || overrun(tree, nodes_[id]);
    id = child;
  }

  const Stage stage = nodes_[id].stage;
  const Id callback = stage == Stage::running   ? end_pass(tree, id, walk)
                      : stage == Stage::closing ? next_hook(tree, id, walk)
                                                : begin_pass(tree, id, walk);

  for (id = nodes_[id].parent; id != no_id; id = nodes_[id].parent) {
    const Id child = earliest_child(nodes_[id]);
    nodes_[id].next = child != no_id ? nodes_[child].next : tree.position;
  }
  return callback;
}

/// An endless loop of no length waits for the next tick, which an update of no length never
/// reaches.
void Engine::respin(const Tree& tree, Id id) {
  Node& node = nodes_[id];
  if (node.stage == Stage::between && node.spins()) node.next = tree.position;
  if (node.stage != Stage::running || writes_itself(node)) return;
  for (Id child = node.first_child; child != no_id; child = nodes_[child].sibling) {
    respin(tree, child);
    if (nodes_[child].stage != Stage::done) node.next = std::min(node.next, nodes_[child].next);
  }
}

Id Engine::begin_pass(Tree& tree, Id id, Walk walk) {
  Node& node = nodes_[id];
  if (node.stage == Stage::waiting) node.pass = 0;
  const bool returning = node.returns_on(node.pass);
  if (node.laps == 0 || (node.pass > 0 && !returning && stops_early(tree, node))) {
    begin_closing(tree, node);
    return no_id;
  }
  if (!returning) {
    if (std::exchange(node.round, tree.round) != tree.round) node.laps_this_round = 0;
    node.laps_this_round = std::min(node.laps_this_round, most_laps) + 1;
    if (overrun(tree, node) && skip_laps(tree, node, walk.limit)) return no_id;
  }

  node.stage = Stage::running;
  node.written_pass = node.pass;
  node.next = writes_itself(node) ? plus(tree.position, node.length) : tree.position;
  if (!node.is_leaf()) {
    if (returning) hold_all(tree, id);
    for (Id child = node.first_child; child != no_id && !returning; child = nodes_[child].sibling) {
      nodes_[child].stage = Stage::waiting;
      nodes_[child].begin = nodes_[child].next = plus(tree.position, nodes_[child].offset);
    }
    return no_id;
  }
  if (returning) return no_id;
  start_leaf(tree, id);
  const bool calls = node.hooks != no_id && callbacks_[node.hooks].hook == Hook::call;
  return calls && !walk.silent && !overrun(tree, node) ? node.hooks : no_id;
}

Id Engine::end_pass(Tree& tree, Id id, Walk walk) {
  Node& node = nodes_[id];
  const bool returning = node.returns_on(node.pass);
  if (node.is_leaf()) {
    write_leaf(tree, id, returning ? 0 : 1);
  } else if (returning) {
    write_reversed(tree, id, node.length);
  }
  if (node.is_leaf() && node.yoyo && !returning) {
    // It keeps its values as it turns, but its lanes go the wrong way.
    for_each_track(id, [&](const Track& track) {
      if (claims_[track.claim].holder == id) drop_lane(claims_[track.claim].lane);
    });
  } else if (writes_itself(node)) {
    release_claims(id);
  }

  const bool lap_over = returning || !node.yoyo;
  const std::int64_t passes = std::int64_t{node.laps} * node.passes_a_lap();
  if (node.pass + 1 == passes || (lap_over && stops_early(tree, node))) {
    begin_closing(tree, node);
  } else {
    ++node.pass;
    node.stage = Stage::between;
    node.next =
        lap_over && node.spins() ? plus(std::max(walk.limit, tree.position), 1) : tree.position;
  }
  const bool watched = returning && !node.is_leaf() && tree.watchers.next != no_id;
  return watched && !walk.silent ? values_due : no_id;
}

/// The root's `on_complete` is left for `notify_end`.
Id Engine::next_hook(const Tree& tree, Id id, Walk walk) {
  Node& node = nodes_[id];
  while (node.cursor != no_id) {
    const Id hook = std::exchange(node.cursor, callbacks_[node.cursor].next);
    Callback& callback = callbacks_[hook];
    const bool passes_value = callback.hook == Hook::value && node.laps != 0 && !rests(tree, node);
    if (callback.watches()) {
      callback.progress = callback.hook == Hook::value && node.yoyo ? 0 : 1;
      callback.state = WatchState::ended;
      set_pending(callback, passes_value && walk.silent);
    }
    const bool due = passes_value || callback.hook == Hook::update ||
                     (callback.hook == Hook::complete && id != tree.root);
    if (due && !walk.silent) return hook;
  }
  node.stage = Stage::done;
  return no_id;
}

}  // namespace anima::detail::motion
