// Watchers are the callbacks of `on_update` and `tween_value`. Writing a tree's values marks the
// watchers that have something to be told, and they are called afterwards, when the tree is whole.
// The nodes above a marked watcher are marked too, so the rest of a large tree is never visited.

#include "motion/engine/engine.hpp"

namespace anima::detail::motion {
namespace {

constexpr std::uint8_t bit_of(Hook hook) { return 1U << static_cast<int>(hook); }

}  // namespace

void Engine::set_pending(Callback& watcher, bool pending) {
  watcher.pending = pending;
  const std::uint8_t bit = pending ? bit_of(watcher.hook) : 0;
  for (Id id = watcher.node; id != no_id && (nodes_[id].pending_hooks & bit) != bit;
       id = nodes_[id].parent) {
    nodes_[id].pending_hooks |= bit;
  }
}

/// `share` is of all the node's laps, and `progress` is along a leaf's curve.
void Engine::mark_watchers(const Tree& tree, const Node& node, float share, double progress,
                           WatchState state, bool values_only) {
  for (Id id = node.hooks; id != no_id; id = callbacks_[id].next) {
    Callback& watcher = callbacks_[id];
    const bool value = watcher.hook == Hook::value;
    if (!watcher.watches() || (value && rests(tree, node))) continue;
    const bool changed = state == WatchState::running || state != watcher.state;
    set_pending(watcher, (value || !values_only) && (watcher.pending || changed));
    watcher.progress = value ? ease_of(tree, node)(static_cast<float>(progress)) : share;
    watcher.state = state;
  }
}

/// Calls the pending watchers at or under the node `id` that are in `state` and among `hooks`.
/// Those that lie ahead go last to first, so that the nearest has the last word.
bool Engine::notify_under(const Tree& tree, Id id, WatchState state, std::uint8_t hooks) {
  Node& node = nodes_[id];
  if ((node.pending_hooks & hooks) == 0) return true;
  const std::uint64_t epoch = tree.epoch;
  std::array<Id, fan_out> children{};
  int count = 0;
  for (Id child = node.first_child; child != no_id; child = nodes_[child].sibling) {
    children[count++] = child;
  }
  for (int i = 0; i < count; ++i) {
    const Id child = children[state == WatchState::ahead ? count - 1 - i : i];
    if (!notify_under(tree, child, state, hooks)) return false;
  }
  for (Id hook = node.hooks; hook != no_id; hook = callbacks_[hook].next) {
    Callback& watcher = callbacks_[hook];
    if (!watcher.pending || watcher.state != state || (bit_of(watcher.hook) & hooks) == 0) continue;
    watcher.pending = false;
    callbacks_.invoke(hook, {.progress = watcher.progress, .snap = node.snap});
    callbacks_.sweep();
    if (tree.epoch != epoch) return false;
  }

  node.pending_hooks = 0;
  for (int i = 0; i < count; ++i) node.pending_hooks |= nodes_[children[i]].pending_hooks;
  for (Id hook = node.hooks; hook != no_id; hook = callbacks_[hook].next) {
    if (callbacks_[hook].pending) node.pending_hooks |= bit_of(callbacks_[hook].hook);
  }
  return true;
}

/// False if one of them ended the play or made it jump.
bool Engine::notify_watchers(const Tree& tree, bool values_only) {
  if (callbacks_.runaway()) return true;
  const std::uint8_t hooks = bit_of(Hook::value) | (values_only ? 0 : bit_of(Hook::update));
  for (const WatchState state : {WatchState::ahead, WatchState::ended, WatchState::running}) {
    if (!notify_under(tree, tree.root, state, hooks)) return false;
  }
  return true;
}

}  // namespace anima::detail::motion
