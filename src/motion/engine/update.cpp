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
  ending_count_ = order_endings(lanes_.run(now_, length, endings_.data()));
  run_events();
  now_ = step_end_;
  stale_ = false;

  for (std::size_t i = awake_count_; i-- > 0;) {
    Tree& tree = trees_[awake_[i]];
    tree.position = position_now(tree);
    if (!write_running(tree, tree.root, true) && tree.watchers.next == no_id && !tree.spins)
      let_sleep(tree);
  }
  updating_ = false;
}

void Engine::start_queued() {
  const std::uint64_t newest = last_serial_;
  // A scout runs a few plays ahead in the queue. It only ever sends for memory, so it does not
  // matter where a callback leaves it.
  Id scout = queue_.next;
  // Plays made by callbacks have the records of those that ended, in much the same order.
  std::size_t hint = 0;
  const auto send_scout = [&] {
    if (!tuned_for_crowds || scout == no_id || plays_[scout].phase != Phase::queued) return;
    for (int two = 0; two < 2 && hint < ending_count_; ++two) prefetch(&plays_[endings_[hint++]]);
    expect(plays_[scout]);
    scout = plays_[scout].queue.next;
    if (scout != no_id) prefetch(&plays_[scout]);
  };
  for (std::size_t i = 0; i < plays_ahead; ++i) send_scout();

  while (true) {
    send_scout();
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
      dequeue(play);
      retime(*tree);
    } else {
      start_plain(play);
    }
  }
}

/// Sends for the memory that starting or completing a plain play will touch.
void Engine::expect(const Play& play) const {
  if (play.ended() || play.is_tree) return;
  prefetch(play.target);
  if (play.phase == Phase::queued && play.listed) return;
  if (play.on_complete != no_id && play.phase != Phase::queued) {
    prefetch(&callbacks_[play.on_complete]);
    prefetch(callbacks_[play.on_complete].storage);
  }
  writers_.expect(hash_of(play.target));
  lanes_.expect(play.lane);
}

void Engine::run_events() {
  for (std::size_t i = 0; i < ending_count_; ++i) {
    if (tuned_for_crowds && i + 2 * plays_ahead < ending_count_) {
      prefetch(&plays_[endings_[i + 2 * plays_ahead]]);
      expect(plays_[endings_[i + plays_ahead]]);
    }
    const Id play = endings_[i];
    // A callback may have ended it, made it a tree, or made another play in its place.
    const auto still_due = [&] {
      return plays_[play].phase == Phase::running && !plays_[play].is_tree;
    };
    while (still_due()) {
      const EventTime ending = ending_of(play);
      const EventQueue::Event* event = events_.first_by(ending.at);
      if (event != nullptr && event->time < ending) {
        now_ = event->time.at;
        wake(*event->tree);
      } else {
        now_ = ending.at;
        complete_plain(play);
      }
    }
  }
  while (const EventQueue::Event* event = events_.first_by(step_end_)) {
    now_ = event->time.at;
    wake(*event->tree);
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
  write_running(tree, tree.root);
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
