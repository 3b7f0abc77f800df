// Watchers are the callbacks of `on_update` and `tween_value`. Showing a tree notes what each has
// to be told, and they are told afterwards, when the tree is whole.

#include "motion/engine/engine.hpp"

namespace anima::detail::motion {

/// `share` is of all the node's laps, and `progress` is along a leaf's curve.
void Engine::mark_watchers(const Tree& tree, const Node& node, float share, double progress,
                           WatchState state, bool values_only) {
  for (Id id = node.hooks; id != no_id; id = callbacks_[id].next) {
    Callback& watcher = callbacks_[id];
    const bool value = watcher.hook == Hook::value;
    if (!watcher.watches() || (value && rests(tree, node))) continue;
    const bool news = state == WatchState::running || state != watcher.state;
    watcher.pending = (value || !values_only) && (watcher.pending || news);
    watcher.progress = value ? ease_of(tree, node)(static_cast<float>(progress)) : share;
    watcher.state = state;
  }
}

/// False if one of them ended the play or made it jump.
bool Engine::notify_watchers(const Tree& tree, bool values_only) {
  if (tree.watchers.next == no_id || callbacks_.runaway()) return true;
  const std::uint64_t epoch = tree.epoch;
  for (const WatchState state : {WatchState::ahead, WatchState::ended, WatchState::running}) {
    const Id Links::* way = state == WatchState::ahead ? &Links::previous : &Links::next;
    for (Id id = tree.watchers.*way; id != no_id; id = callbacks_[id].list.*way) {
      Callback& watcher = callbacks_[id];
      if (!watcher.pending || watcher.state != state) continue;
      if (values_only && watcher.hook != Hook::value) continue;
      watcher.pending = false;
      callbacks_.invoke(id, {.progress = watcher.progress, .snap = nodes_[watcher.node].snap});
      callbacks_.sweep();
      if (tree.epoch != epoch) return false;
    }
  }
  return true;
}

}  // namespace anima::detail::motion
