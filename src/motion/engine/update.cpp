// The four parts of an update, which engine.hpp describes.

#include "motion/engine/engine.hpp"

namespace anima::detail::motion {

void Engine::update(Time step) {
  if (updating_ || callbacks_.calling()) return;
  updating_ = true;
  ++updates_;
  const Ticks length = length_of(step);
  step_end_ = after(now_, length);
  for (std::size_t i = 0; i < awake_count_; ++i) {
    Tree& tree = trees_[awake_[i]];
    if (length == 0 && tree.spins) respin(tree, tree.root);
    if (tree.spins || tree.watchers.next != no_id) schedule(tree);
  }
  start_queued();

  stale_ = true;
  offsets_.lift_all();
  const std::size_t candidates = lanes_.run(now_, length, endings_.data());
  offsets_.apply_all();
  ending_count_ = order_endings(candidates);
  run_endings();
  while (const EventQueue::Event* event = events_.first_by(step_end_)) {
    now_ = event->time.at;
    wake(*event->tree);
  }
  now_ = step_end_;
  stale_ = false;

  for (std::size_t i = awake_count_; i-- > 0;) {
    Tree& tree = trees_[awake_[i]];
    tree.position = position_now(tree);
    tree.has_lanes = tuned_for_crowds;
    if (!write_running(tree, tree.root, true) && tree.watchers.next == no_id && !tree.spins)
      let_sleep(tree);
  }
  updating_ = false;
}

void Engine::start_queued() {
  const std::uint64_t newest = last_serial_;
  for (std::size_t turn = 0;; ++turn) {
    if (tuned_for_crowds && turn % prefetch_batch == 0) {
      start_successors(newest);
      prefetch_starts();
    }
    const Id play = queue_.next;
    Tree* const tree = play != no_id ? tree_of(play) : nullptr;
    const std::uint64_t order = play == no_id     ? newest + 1
                                : tree != nullptr ? tree->order
                                                  : plays_[play].serial;
    const EventQueue::Event* event = events_.first_by(now_);
    if (event != nullptr && (event->time.order < order || order > newest)) {
      wake(*event->tree);
    } else if (order > newest) {
      return;
    } else if (tree != nullptr) {
      dequeue(plays_[play]);
      retime(*tree);
    } else {
      start_plain(plays_[play]);
    }
  }
}

/// Fetches what a batch of plays at the head of the queue will touch.
void Engine::prefetch_starts() const {
  Id id = queue_.next;
  for (std::size_t i = 0; i < prefetch_batch && id != no_id; ++i) {
    const Play& play = plays_[id];
    id = play.queue.next;
    if (play.is_tree) continue;
    prefetch(play.target);
    if (!play.listed) writers_.prefetch_home(hash_of(play.target));
  }
}

/// Does all that `tree` has to do at this instant.
void Engine::wake(Tree& tree) {
  reset_step_counts(tree);
  keep_awake(tree);
  while (tree.rate > 0 && since(tree.anchor, now_) >= wait_for_event(tree) &&
         wait_for_event(tree) < endless) {
    if (tree.backward) return rewind_and_complete(tree);
    if (!fire(tree, step(tree, {reach(tree, step_end_), false}))) return;
    if (nodes_[tree.root].stage == Stage::done) return complete(tree);
  }
  if (now_ == step_end_ && tree.watchers.next != no_id && tree.notified != updates_) {
    tree.notified = updates_;
    tree.position = position_now(tree);
    write_running(tree, tree.root);
    if (!notify_watchers(tree, false)) return;
  }
  schedule(tree);
}

/// Calls what a `step` has returned. False if that ended the play or made it jump.
bool Engine::fire(Tree& tree, Id callback) {
  if (callback == no_id) return true;
  write_for_callback(tree);
  if (callback == values_due) return notify_watchers(tree, true);
  const std::uint64_t epoch = tree.epoch;
  const Callback& record = callbacks_[callback];
  callbacks_.invoke(callback, {.progress = record.progress, .snap = nodes_[record.node].snap});
  callbacks_.sweep();
  return tree.epoch == epoch;
}

void Engine::complete(Tree& tree) {
  if (!notify_watchers(tree, false)) return;
  halt(tree.play, Phase::completed);
  notify_end(tree);
}

}  // namespace anima::detail::motion
