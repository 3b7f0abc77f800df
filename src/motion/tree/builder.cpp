// Turns a description into nodes. Once a fixed pool is full it does nothing more, and the engine
// takes apart what there is.

#include <cmath>

#include "motion/engine/engine.hpp"

namespace anima::detail::motion {

Builder::Builder(Engine& engine, std::uint32_t tree)
    : engine_(engine), tree_(tree), node_(no_id), last_track_(no_id), previous_(no_id) {}

void Builder::open(const Modifiers& modifiers) {
  full_ = full_ || !engine_.has_node_capacity();
  if (full_) return;
  Tree& tree = engine_.trees_[tree_];
  const Id id = engine_.nodes_.add();
  Node& node = engine_.nodes_[id];
  node.parent = std::exchange(node_, id);
  hooked_ = false;
  node.laps = modifiers.laps;
  node.yoyo = modifiers.yoyo;
  node.snap = modifiers.snap;
  node.looped = modifiers.laps == endless_laps;
  tree.kept = tree.kept || modifiers.keep;
  tree.has_loops = tree.has_loops || node.looped;
  if (node.parent == no_id) {
    tree.root = id;
    return;
  }
  // While a group is open, its `next` is where its next child starts, and its `begin` is the gap.
  Node& parent = engine_.nodes_[node.parent];
  node.offset = parent.next;
  node.snap = node.snap || parent.snap;
  node.looped = node.looped || parent.looped;
  (parent.cursor != no_id ? engine_.nodes_[parent.cursor].sibling : parent.first_child) = id;
  previous_ = std::exchange(parent.cursor, id);
}

void Builder::close() {
  if (full_) return;
  Node& node = engine_.nodes_[node_];
  if (node.pass > 0) {
    --node.pass;
    return;
  }
  if (!node.is_leaf()) bundle_children();
  node.total = node.laps == endless_laps
                   ? endless
                   : times(node.length, std::int64_t{node.laps} * node.passes_a_lap());
  node.begin = node.next = 0;
  if (node.spins()) engine_.trees_[tree_].spins = true;
  node_ = node.parent;
  if (node_ == no_id) return;
  Node& parent = engine_.nodes_[node_];
  const Ticks end = plus(node.offset, node.total);
  if (parent.track_count == 0) parent.first_track = node.first_track;
  parent.track_count += node.track_count;
  parent.length = std::max(parent.length, end);
  parent.next = parent.kind == NodeKind::sequence ? end : plus(node.offset, parent.begin);
}

/// Gathers the children of a wide group under groups of their own, until there are few enough.
void Builder::bundle_children() {
  Pool<Node>& nodes = engine_.nodes_;
  Node& group = nodes[node_];
  int count = 0;
  for (Id child = group.first_child; child != no_id; child = nodes[child].sibling) ++count;
  for (; count > fan_out; count = (count + fan_out - 1) / fan_out) {
    for (Id* link = &group.first_child; *link != no_id; link = &nodes[*link].sibling) {
      const Id id = nodes.add();
      Node& bundle = nodes[id];
      ++engine_.bundle_count_;
      bundle.kind = NodeKind::bundle;
      bundle.parent = node_;
      bundle.first_child = std::exchange(*link, id);
      bundle.offset = nodes[bundle.first_child].offset;
      bundle.sibling = bundle.first_child;
      Node* member = nullptr;
      for (int i = 0; i < fan_out && bundle.sibling != no_id; ++i) {
        member = &nodes[bundle.sibling];
        member->parent = id;
        member->offset -= bundle.offset;
        bundle.length = bundle.total = std::max(bundle.total, plus(member->offset, member->total));
        bundle.sibling = member->sibling;
      }
      member->sibling = no_id;
    }
  }
}

/// A group that adds nothing to the one around it hands its children to that one, so that a
/// sequence put together as `all = sequence(all, next)` is one wide group and not a deep tree.
void Builder::merge_into_parent() {
  const Node& node = engine_.nodes_[node_];
  if (node.parent == no_id || node.laps != 1 || node.yoyo || hooked_ || node.begin != 0) return;
  Node& parent = engine_.nodes_[node.parent];
  if (parent.kind != node.kind || parent.snap != node.snap || parent.begin != 0) return;
  (previous_ != no_id ? engine_.nodes_[previous_].sibling : parent.first_child) = no_id;
  parent.cursor = previous_;
  ++parent.pass;
  engine_.nodes_.remove(std::exchange(node_, node.parent));
}

void Builder::sequence() {
  if (full_) return;
  engine_.nodes_[node_].kind = NodeKind::sequence;
  merge_into_parent();
}

void Builder::parallel(Time gap) {
  if (full_) return;
  engine_.nodes_[node_].kind = NodeKind::parallel;
  engine_.nodes_[node_].begin = length_of(gap);
  merge_into_parent();
}

void Builder::leaf(Time length, const Ease& ease, Aim aim) {
  if (full_) return;
  Node& node = engine_.nodes_[node_];
  node.kind = NodeKind::leaf;
  node.length = length_of(length);
  node.aim = aim;
  node.curve = engine_.lanes_.share(ease).id;
}

void Builder::enable_offsets() { engine_.offsets_.enable(); }

std::uint32_t Builder::claim(const NumberEnds& ends) {
  Pool<Claim>& claims = engine_.claims_;
  const auto add = [&] {
    const Id id = claims.add();
    claims[id].tree = tree_;
    claims[id].target = ends.target;
    claims[id].next = std::exchange(engine_.trees_[tree_].claims, id);
    return id;
  };
  if (engine_.nodes_[node_].aim == Aim::offset) {
    engine_.offsets_.reserve(++engine_.offset_count_);
    const Id id = add();
    claims[id].offset_type = ends.type;
    return id;
  }
  constexpr Id marks = claim_bit | building_bit;
  engine_.reserve_writers(engine_.plain_count_ +
                          std::min(claims.used() + 1, engine_.tracks_.used()));
  IdTable::Entry& entry = engine_.writers_.find(hash_of(ends.target), [&](Id writer) {
    return (writer & marks) == marks && claims[writer & ~marks].target == ends.target;
  });
  if (entry.id == no_id) entry.id = add() | marks;
  return entry.id & ~marks;
}

void Builder::number(const NumberEnds& ends) {
  full_ = full_ || !engine_.has_capacity(engine_.tracks_.used() + engine_.plain_count_);
  if (full_) return;
  Node& leaf = engine_.nodes_[node_];
  const Id id = engine_.tracks_.add();
  Track& track = engine_.tracks_[id];
  track.claim = claim(ends);
  track.leaf = node_;
  track.lead = id;
  track.type = ends.type;
  track.to = ends.amount;
  std::memcpy(track.first.data(), ends.first, ends.type->size);
  std::memcpy(track.last.data(), ends.last, ends.type->size);
  if (last_track_ != no_id) engine_.tracks_[last_track_].next = id;
  if (leaf.track_count++ == 0) {
    leaf.first_track = id;
  } else {
    const Track& previous = engine_.tracks_[last_track_];
    track.component = static_cast<std::uint8_t>(previous.component + 1);
    if (previous.type->enter != nullptr && previous.channel + 1 < color_channels) {
      track.lead = previous.lead;
      track.channel = static_cast<std::uint8_t>(previous.channel + 1);
    }
  }
  last_track_ = id;
  if (ends.type->read != nullptr) {
    leaf.invalid = leaf.invalid || !std::isfinite(ends.type->read(ends.first)) ||
                   !std::isfinite(ends.type->read(ends.last)) || !std::isfinite(ends.amount);
  }
}

void Builder::hook(Hook hook, Callable callable) {
  Callbacks& callbacks = engine_.callbacks_;
  full_ = full_ || !engine_.has_capacity(callbacks.count());
  if (full_) return;
  const Id id = callbacks.add(hook, callable);
  Callback& callback = callbacks[id];
  Node& node = engine_.nodes_[node_];
  callback.node = node_;
  Id* link = &node.hooks;
  while (*link != no_id && callbacks[*link].hook <= hook) link = &callbacks[*link].next;
  callback.next = std::exchange(*link, id);

  if (hook == Hook::shape) node.shape = id;
  if (!callback.watches() && hook != Hook::cancel) return;
  Tree& tree = engine_.trees_[tree_];
  Links& list = callback.watches() ? tree.watchers : tree.cancel_callbacks;
  callback.list.previous = list.previous;
  (list.previous != no_id ? callbacks[list.previous].list : list).next = id;
  list.previous = id;
}

}  // namespace anima::detail::motion
