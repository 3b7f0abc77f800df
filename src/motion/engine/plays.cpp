// A play's life: it is made, waits in the queue, is halted, runs its last callbacks, and is
// retired.

#include "motion/engine/engine.hpp"
#include "motion/lanes/plain.hpp"

namespace anima::detail::motion {

void destroy_engine(Counted* engine) { delete static_cast<Engine*>(engine); }

/// Gives `no_id` if it does not fit a fixed pool.
Id Engine::add_tree(Source source) {
  const Id id = plays_.add();
  plays_[id].serial = ++last_serial_;
  if (build(id, source) != nullptr) return id;
  plays_[id].live = false;
  plays_.remove(id);
  callbacks_.sweep();
  return no_id;
}

/// A lane for a new plain play; `no_id` if that would take memory that was not reserved.
Id Engine::add_lane(Id curve, Ticks length) {
  const std::size_t writers = plain_count_ + claims_.used();
  reserve_writers(writers + 1);
  return lanes_.add(curve, length, writers >= capacity_);
}

Tree* Engine::build(Id play, Source source) {
  const Id id = trees_.add();
  Tree& tree = trees_[id];
  tree.id = id;
  tree.play = play;
  tree.order = plays_[play].serial;
  tree.epoch = ++last_epoch_;
  tree.reduced = reduced_;
  Builder builder(*this, id);
  source.emit(source.description, builder);
  for (Id claim = tree.claims; claim != no_id; claim = claims_[claim].next) {
    if (claims_[claim].adds()) continue;
    writers_.erase(hash_of(claims_[claim].target), claim | claim_bit | building_bit);
  }
  if (builder.full_) {
    free_tree(tree);
    return nullptr;
  }
  reserve_trees(trees_.used());
  const std::size_t writers = plain_count_ + claims_.used();
  if (tuned_for_crowds && writers > capacity_) lanes_.reserve_lanes(writers, lanes_.curve_count());
  plays_[play].is_tree = true;
  plays_[play].tree = id;
  return &tree;
}

void Engine::free_tree(Tree& tree) {
  // A group's children join the row of siblings that is being taken apart.
  for (Id id = tree.root; id != no_id;) {
    Node& node = nodes_[id];
    if (node.first_child != no_id) {
      const Id child = std::exchange(node.first_child, nodes_[node.first_child].sibling);
      nodes_[child].sibling = std::exchange(id, child);
      continue;
    }
    for (; node.is_leaf() && node.track_count > 0; --node.track_count) {
      Track& track = tracks_[node.first_track];
      while (track.strides != no_id) {
        strides_.remove(std::exchange(track.strides, strides_[track.strides].next));
      }
      tracks_.remove(std::exchange(node.first_track, track.next));
    }
    while (node.hooks != no_id) {
      callbacks_.remove(std::exchange(node.hooks, callbacks_[node.hooks].next));
    }
    if (node.curve != no_id) lanes_.unshare(node.curve);
    if (node.kind == NodeKind::bundle) --bundle_count_;
    nodes_.remove(std::exchange(id, node.sibling));
  }
  clear_offsets(tree);
  while (tree.claims != no_id) {
    if (claims_[tree.claims].adds()) --offset_count_;
    claims_.remove(std::exchange(tree.claims, claims_[tree.claims].next));
  }
  events_.clear(tree);
  tree.epoch = tree.order = 0;
  trees_.remove(tree.id);
}

/// The play writes no more and counts as ended, but no callback has been told.
void Engine::halt(Id play, Phase phase) {
  if (plays_[play].ended()) return;
  if (Tree* tree = tree_of(play)) {
    tree->position = position_now(*tree);
    tree->rate = 0;
    tree->epoch = ++last_epoch_;
    tree->finishing = false;
    tree->notifying = true;
    release_claims(*tree);
    clear_offsets(*tree);
    events_.clear(*tree);
    let_sleep(*tree);
  } else {
    halt_plain(plays_[play]);
  }
  dequeue(plays_[play]);
  plays_[play].phase = phase;
  --count_;
}

void Engine::notify_end(Tree& tree) {
  const Id play = tree.play;
  const std::uint64_t serial = plays_[play].serial;
  const std::uint64_t order = tree.order;
  const bool completed = plays_[play].phase == Phase::completed;
  events_.clear(tree);
  for (Id id = completed ? nodes_[tree.root].hooks : tree.cancel_callbacks.next; id != no_id;) {
    const Callback& callback = callbacks_[id];
    const bool due = completed
                         ? callback.hook == Hook::complete
                         : nodes_[callback.node].stage != Stage::done || callback.node == tree.root;
    const Id next = completed ? callback.next : callback.list.next;
    if (due) callbacks_.invoke(id);
    if (tree.order != order) break;
    id = next;
  }
  if (tree.order == order) tree.notifying = false;
  retire_if_over(play, serial);
}

void Engine::retire_if_over(Id play, std::uint64_t serial) {
  const Play& record = plays_[play];
  if (record.live && record.serial == serial && record.ended()) {
    const Tree* tree = tree_of(play);
    if (tree == nullptr || !(tree->kept || tree->notifying)) retire(play);
  }
  callbacks_.sweep();
}

void Engine::retire(Id play) {
  Play& record = plays_[play];
  if (!record.is_tree) return retire_plain(play, record);
  leave(play);
  free_tree(trees_[record.tree]);
  record.live = false;
  plays_.remove(play);
}

void Engine::cancel(Id play) {
  if (plays_[play].ended()) return;
  halt(play, Phase::cancelled);
  if (Tree* tree = tree_of(play)) {
    notify_end(*tree);
  } else {
    retire_if_over(play, plays_[play].serial);
  }
}

void Engine::stop_all(Id list) {
  // Every play stops before any `on_cancel` runs. Overdue events then sort them by order of play.
  const Instant late = after(now_, -1);
  for (Id next = first_play(list); next != no_id;) {
    const Id play = std::exchange(next, next_play(list, next));
    if (plays_[play].ended()) continue;
    halt(play, Phase::cancelled);
    if (Tree* tree = tree_of(play)) {
      events_.set(*tree, late);
    } else {
      retire(play);
    }
  }
  while (const EventQueue::Event* event = events_.first_by(late)) notify_end(*event->tree);
  callbacks_.sweep();
}

void Engine::reset(Id list, Targets targets) {
  for (Id next = first_play(list); next != no_id;) {
    const Id play = std::exchange(next, next_play(list, next));
    if (const Tree* tree = tree_of(play)) clear_offsets(*tree, targets);
    halt(play, Phase::cancelled);
    retire(play);
  }
  callbacks_.sweep();
}

void Engine::close() {
  closed_ = true;
  reset(no_id, Targets::maybe_freed);
}

}  // namespace anima::detail::motion
