// What `accumulate` adds to a tree while it is built. Each number that a node's lap moves by a
// distance gets a stride, and every later lap is shifted by one more of it. The shift follows from
// the lap's number alone, so seeking and skipping laps need no replay.

#include <cmath>

#include "motion/engine/engine.hpp"

namespace anima::detail::motion {
namespace {

/// How many times over a node's laps move a number, compared with one pass.
double net_passes(const Node& node) {
  if (node.yoyo || node.laps == 0) return 0;
  return node.accumulates && node.laps != endless_laps ? node.laps : 1;
}

}  // namespace

void Builder::accumulate() {
  if (full_) return;
  Node& node = engine_.nodes_[node_];
  if (node.yoyo) return;
  node.accumulates = true;

  // A claim's candidate is idle until the tree plays, and meanwhile holds the sum. A leaf that is
  // not a `by` puts its number back on every lap, and spoils the sum with NaN.
  const auto sum_for = [&](const Track& track) -> double& {
    return engine_.claims_[track.claim].candidate.shift;
  };
  engine_.for_each_track(node_, [&](const Track& track) {
    const Node& leaf = engine_.nodes_[track.leaf];
    double distance = leaf.aim == Aim::by ? track.to : std::numeric_limits<double>::quiet_NaN();
    for (Id id = track.leaf; id != node_; id = engine_.nodes_[id].parent) {
      distance *= net_passes(engine_.nodes_[id]);
    }
    if (!leaf.invalid) sum_for(track) += distance;
  });
  engine_.for_each_track(node_, [&](Track& track) {
    if (!std::isfinite(sum_for(track)) || sum_for(track) == 0) return;
    full_ = full_ || !engine_.has_capacity(engine_.strides_.used());
    if (full_) return;
    const Id id = engine_.strides_.add();
    engine_.strides_[id] = {std::exchange(track.strides, id), node_, sum_for(track)};
  });
  engine_.for_each_track(node_, [&](const Track& track) { sum_for(track) = 0; });
}

}  // namespace anima::detail::motion
