// One writer for a number. The table holds every plain play and claim that is writing now, and the
// plain plays that keep a place in it. It names a plain play by its lane, so that a successor that
// takes the lane needs no change here. Shakes and punches only add, and are never in it.

#include "motion/engine/engine.hpp"

namespace anima::detail::motion {

void* Engine::target_of(Id writer) const {
  return (writer & claim_bit) != 0 ? claims_[writer & ~claim_bit].target
                                   : plays_[lanes_.owner(writer)].target;
}

/// Makes `writer` the one writer of `target`, which is left as it stands at this instant.
void Engine::take_over(void* target, Id writer) {
  IdTable::Entry& entry =
      writers_.find(hash_of(target), [&](Id other) { return target_of(other) == target; });
  const Id loser = std::exchange(entry.id, writer);
  if (loser != no_id) evict(loser);
}

void Engine::evict(Id writer) {
  if ((writer & claim_bit) == 0) {
    Play& play = plays_[lanes_.owner(writer)];
    play.listed = false;
    if (play.phase != Phase::running) return;
    if (stale_) write_plain(play);
    play.lost = true;
    lanes_.mute(play.lane);
    return;
  }
  Claim& claim = claims_[writer & ~claim_bit];
  Tree& tree = trees_[claim.tree];
  const Node& holder = nodes_[claim.holder];
  tree.position = position_now(tree);
  if (stale_ && tree.rate > 0) write_running(tree, claim.holder);
  // A leaf that was about to end at this very instant had nothing more to write.
  const bool turning = holder.yoyo && !holder.returns_on(holder.pass);
  claim.lost = tree.backward || turning || holder.next > tree.position;
  claim.holder = no_id;
  drop_lane(claim.lane);
}

void Engine::hold(Id claim, Id holder) {
  Claim& record = claims_[claim];
  drop_lane(record.lane);
  if (record.holder == no_id && !record.adds()) take_over(record.target, claim | claim_bit);
  record.holder = holder;
}

void Engine::release_claim(Id claim) {
  Claim& record = claims_[claim];
  if (std::exchange(record.holder, no_id) == no_id || record.adds()) return;
  drop_lane(record.lane);
  writers_.erase(hash_of(record.target), claim | claim_bit);
}

/// Gives the group `id` the numbers that its leaves have written.
void Engine::hold_all(const Tree& tree, Id id) {
  for_each_track(id, [&](const Track& track) {
    if (track.started && !claims_[track.claim].lost && !rests(tree, nodes_[track.leaf])) {
      hold(track.claim, id);
    }
  });
}

void Engine::release_claims(const Tree& tree) {
  for (Id claim = tree.claims; claim != no_id; claim = claims_[claim].next) release_claim(claim);
}

void Engine::release_claims(Id id) {
  for_each_track(id, [&](const Track& track) {
    if (claims_[track.claim].holder == id) release_claim(track.claim);
  });
}

/// Takes the tree's shakes and punches off their targets.
void Engine::clear_offsets(const Tree& tree, Targets targets) {
  for (Id id = tree.claims; id != no_id; id = claims_[id].next) {
    targets == Targets::alive ? offsets_.set(claims_[id], 0, false) : offsets_.abandon(claims_[id]);
  }
}

}  // namespace anima::detail::motion
