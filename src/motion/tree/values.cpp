// What leaves read when they start, and what they write.

#include <cmath>

#include "motion/engine/engine.hpp"

namespace anima::detail::motion {
namespace {

constexpr double reduced_strength = 0.35;

/// Fills in a track's ends from the value that it finds. One that is not finite counts as the
/// leaf's own end, or as zero if the leaf has only an amount.
void aim_track(Track& track, Aim aim, const void* target) {
  const NumberType& type = *track.type;
  const double amount = track.to;
  std::memcpy(track.before.data(), target, type.size);
  if (type.read != nullptr && !std::isfinite(type.read(target))) {
    track.before = aim == Aim::by ? RawNumber{} : track.last;
  }
  if (aim != Aim::from && aim != Aim::from_to) track.first = track.before;
  if (aim == Aim::from) track.last = track.before;
  if (type.read == nullptr) return;

  track.from = type.read(track.first.data());
  if (aim == Aim::by) type.write(track.from + amount, track.last.data());
  track.to = type.read(track.last.data());
  if (aim == Aim::turn) {
    const double turns = std::ceil((track.to - track.from) / amount - 0.5);
    if (std::isfinite(turns)) track.to -= turns * amount;
  }
}

/// The float that a curve is asked for is short of 1 until the very end.
double eased(const Ease& ease, double progress) {
  if (data_of(ease).kind == EaseKind::linear) return progress;
  return ease(std::min(static_cast<float>(progress), 1 - 0x1p-24f));
}

}  // namespace

const Ease& Engine::ease_of(const Tree& tree, const Node& leaf) const {
  const Ease& ease = lanes_.ease(leaf.curve);
  return tree.reduced && reverses_(lanes_, leaf.curve) ? ease::in_out_quad : ease;
}

/// Reads the start value of one number, or of the four of a colour.
void Engine::read_start(const Node& leaf, Id lead) {
  std::array<double, color_channels> from{};
  std::array<double, color_channels> to{};
  const auto each = [&](const auto& visit) {
    for (Id id = lead; id != no_id && tracks_[id].lead == lead; id = tracks_[id].next) {
      visit(tracks_[id]);
    }
  };
  each([&](Track& track) {
    track.started = true;
    if (leaf.aim == Aim::offset) return;
    const void* target = claims_[track.claim].target;
    const Offsets::Lifted lifted(offsets_, target);
    aim_track(track, leaf.aim, target);
    from[track.channel] = track.from;
    to[track.channel] = track.to;
  });
  const NumberType& type = *tracks_[lead].type;
  if (type.enter == nullptr || leaf.aim == Aim::offset) return;
  type.enter(from.data());
  type.enter(to.data());
  each([&](Track& track) {
    track.from = from[track.channel];
    track.to = to[track.channel];
  });
}

void Engine::start_leaf(const Tree& tree, Id leaf) {
  const Node& node = nodes_[leaf];
  if (node.invalid || rests(tree, node)) return;
  for_each_track(leaf, [&](const Track& track) {
    const Claim& claim = claims_[track.claim];
    if (claim.lost) return;
    if (!track.started && claim.holder != no_id && claim.holder != leaf)
      write_running(tree, claim.holder);
    hold(track.claim, leaf);
  });
  for_each_track(leaf, [&](const Track& track) {
    if (!track.started && !claims_[track.claim].lost) read_start(node, track.lead);
  });
  write_leaf(tree, leaf, node.progress(0, 0));
}

/// How far the laps that accumulate have moved the track on.
double Engine::shift_of(const Track& track) const {
  double shift = 0;
  for (Id id = track.strides; id != no_id; id = strides_[id].next) {
    shift += strides_[id].distance * static_cast<double>(nodes_[strides_[id].node].written_pass);
  }
  return shift;
}

double Engine::shape_at(const Tree& tree, const Track& track, double progress) {
  const Node& leaf = nodes_[track.leaf];
  Callback& shape = callbacks_[leaf.shape];
  const auto t = static_cast<float>(eased(ease_of(tree, leaf), progress));
  return shape.type->invoke(callbacks_.object_of(shape), {t, track.component, false});
}

/// A negative `progress` puts back what the track found.
void Engine::write(const Tree& tree, const Track& track, double progress, double shift) {
  const Node& leaf = nodes_[track.leaf];
  const NumberType& type = *track.type;
  Claim& claim = claims_[track.claim];
  const bool between = progress > 0 && progress < 1;
  double value = between && leaf.shape != no_id ? shape_at(tree, track, progress) : 0;
  if (claim.adds()) {
    return offsets_.set(claim, track.to * value * (tree.reduced ? reduced_strength : 1), leaf.snap);
  }
  void* const target = claim.target;
  const Offsets::Lifted lifted(offsets_, target);
  if (!between) {
    const RawNumber& end = progress < 0 ? track.before : progress > 0 ? track.last : track.first;
    std::memcpy(target, end.data(), type.size);
    if (progress < 0 || type.read == nullptr) return;
    value = type.read(target);
    if (shift == 0 && (!leaf.snap || value == std::floor(value))) return;
  } else if (leaf.shape != no_id) {
    // The shape has given the value itself.
  } else if (const double t = eased(ease_of(tree, leaf), progress); type.leave != nullptr) {
    std::array<double, color_channels> mixed{};
    Id id = track.lead;
    for (double& number : mixed) {
      number = mix_numbers(tracks_[id].from, tracks_[id].to, t);
      id = tracks_[id].next;
    }
    value = type.leave(mixed.data(), track.channel);
  } else {
    value = mix_numbers(track.from, track.to, t);
  }
  value += shift;
  type.write(leaf.snap ? std::floor(value + 0.5) : value, target);
}

void Engine::write_leaf(const Tree& tree, Id leaf, double progress) {
  for_each_track(leaf, [&](const Track& track) {
    if (claims_[track.claim].holder == leaf) write(tree, track, progress, shift_of(track));
  });
}

/// Gives the running leaf's floats to the kernel. False if some of its numbers are left.
bool Engine::hand_to_lanes(const Tree& tree, Id leaf) {
  const Node& node = nodes_[leaf];
  const bool simple = !node.snap && node.shape == no_id && node.next < endless &&
                      &ease_of(tree, node) == &lanes_.ease(node.curve);
  bool all = true;
  for_each_track(leaf, [&](const Track& track) {
    Claim& claim = claims_[track.claim];
    if (claim.holder != leaf || claim.lane != no_id) return;
    if (simple && track.type->is_float) {
      const float from = nearest_number<float>(track.from + shift_of(track));
      const float to = nearest_number<float>(track.to + shift_of(track));
      const Ticks begin = wait_for(tree, node.pass_begin());
      const Ticks span = wait_for(tree, node.next) - begin;
      if (Lanes::suits(span)) {
        claim.lane = lanes_.add(node.curve, span, false);
      }
      if (claim.lane != no_id) {
        lanes_.set_owner(claim.lane, track.claim | claim_bit);
        Instant start = after(tree.anchor, begin);
        Instant end = after(start, span);
        if (node.returns_on(node.pass)) std::swap(start, end);
        lanes_.set_target(claim.lane, static_cast<float*>(claim.target));
        lanes_.block_of(claim.lane).launch(claim.lane, from, to, start, end);
      }
    }
    all = all && claim.lane != no_id;
  });
  return all;
}

/// Writes what runs at or under the node `id`, as of the tree's position. Returns whether that has
/// to be done again on every update, which handing floats `to_lanes` may spare it.
bool Engine::write_running(const Tree& tree, Id id, bool to_lanes) {
  const Node& node = nodes_[id];
  if (tree.backward) {
    if (node.stage != Stage::waiting) write_reversed(tree, id, 0);
    return true;
  }
  if (node.stage != Stage::running && node.stage != Stage::between) return false;
  const Ticks into = std::clamp<Ticks>(tree.position - node.pass_begin(), 0, node.length);
  bool again = false;
  if (node.stage == Stage::between) {
    // Its last pass has written its end.
  } else if (node.is_leaf()) {
    ++leaves_visited_;
    write_leaf(tree, id, node.progress(node.pass, into));
    again = !(tuned_for_crowds && to_lanes && hand_to_lanes(tree, id));
  } else if (node.returns_on(node.pass)) {
    write_reversed(tree, id, into);
    again = true;
  } else {
    for (Id child = node.first_child; child != no_id; child = nodes_[child].sibling) {
      again = write_running(tree, child, to_lanes) || again;
    }
  }
  if (node.hooks != no_id && tree.watchers.next != no_id) {
    mark_watchers(tree, node, node.share(tree.position - node.begin),
                  node.progress(node.pass, into), WatchState::running, false);
  }
  return again;
}

/// Lets a callback see its play as of its own time. Doing that for each of n callbacks among n
/// running leaves would take n² writes, so past a budget the leaves keep what they last wrote.
void Engine::write_for_callback(Tree& tree) {
  tree.leaf_budget += leaves_a_callback;
  if (tree.leaf_budget < 0) return;
  leaves_visited_ = 0;
  write_running(tree, tree.root);
  tree.leaf_budget -= static_cast<std::int64_t>(leaves_visited_);
}

}  // namespace anima::detail::motion
