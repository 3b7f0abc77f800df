#include <anima/figure/poses.hpp>

#include <algorithm>
#include <cstdint>

#include "core/access.hpp"
#include "figure/playback/player_access.hpp"
#include "figure/pose/batch.hpp"

namespace anima {

using detail::Access;
using detail::Batch;
using detail::FigureData;
using detail::PlayerAccess;
using detail::Troupe;
using detail::TroupeMember;

namespace {

bool fits_a_batch(const detail::Skeleton& skeleton) {
  return !skeleton.nodes.empty() && skeleton.nodes.size() <= Batch::most_joints;
}

/// A player that is fading, or that no clip moves, is posed alone.
Troupe troupe_of(const Player& player, const FigureData& figure) {
  const detail::ClipData* clip = Access::data(PlayerAccess::clip(player));
  const bool still = clip == nullptr || (player.reduce_motion() && clip->loop);
  if (still || PlayerAccess::fading(player) || !fits_a_batch(*figure.skeleton)) return {};
  return {&figure, clip, player.reduce_motion()};
}

std::size_t hash_of(const Troupe& troupe) {
  const std::uint64_t sum = reinterpret_cast<std::uintptr_t>(troupe.figure) * 31 +
                            reinterpret_cast<std::uintptr_t>(troupe.clip);
  return static_cast<std::size_t>(sum * 0x9e37'79b9'7f4a'7c15 >> 32);
}

/// Where in `latest`, whose size is a power of two, the troupe is or would go.
std::uint32_t& slot_for(const Troupe& troupe, std::span<const TroupeMember> members,
                        std::span<std::uint32_t> latest) {
  for (std::size_t at = hash_of(troupe);; ++at) {
    std::uint32_t& slot = latest[at & (latest.size() - 1)];
    if (slot == 0 || members[slot - 1].troupe == troupe) return slot;
  }
}

}  // namespace

void Poses::pose(std::span<const Player> players) {
  parts_.resize(enrol(players));
  for (std::size_t i = 0; i < players.size(); ++i) {
    const TroupeMember& member = members_[i];
    if (!member.leads) continue;
    if (member.next == 0) {
      pose_alone(players[i], member.first_part);
    } else {
      pose_troupe(players[i], i);
    }
  }
}

/// Chains each troupe's members together, makes room to pose them, and counts their parts.
std::size_t Poses::enrol(std::span<const Player> players) {
  const bool batches = detail::batch_kernel() != nullptr;
  std::size_t slots = 1;
  while (batches && slots < 2 * players.size()) slots *= 2;
  latest_.assign(slots, 0);
  members_.resize(players.size());

  std::size_t parts = 0;
  std::size_t joints = 0;
  std::uint32_t* latest = nullptr;
  const std::size_t count = players.size();
  for (std::uint32_t i = 0; i < count; ++i) {
    if (constexpr std::size_t ahead = 24; i + ahead < count) {
      detail::prefetch(&players[i + ahead]);
      detail::prefetch(PlayerAccess::end_of_state(players[i + ahead]));
    }
    TroupeMember& member = members_[i] = {{}, players[i].time(), parts};
    const FigureData* figure = Access::data(players[i].figure());
    if (figure == nullptr) continue;
    parts += figure->rests.size();
    joints = std::max(joints, figure->skeleton->joint_count());
    const Troupe troupe = batches ? troupe_of(players[i], *figure) : Troupe{};
    if (troupe.figure == nullptr) continue;
    member.troupe = troupe;
    if (latest == nullptr || troupe != members_[*latest - 1].troupe) {
      latest = &slot_for(troupe, members_, latest_);
    }
    member.leads = *latest == 0;
    if (!member.leads) members_[*latest - 1].next = i;
    *latest = i + 1;
  }

  if (joints_.size() < joints) joints_.resize(joints);
  const std::size_t room = batches ? Batch::room_for(std::min(joints, Batch::most_joints)) : 0;
  if (columns_.size() < room) columns_.resize(room);
  return parts;
}

void Poses::pose_troupe(const Player& leader, std::size_t first) {
  const detail::BatchKernel kernel = detail::batch_kernel();
  const detail::ClipData& clip = *members_[first].troupe.clip;
  Batch batch{PlayerAccess::stance(leader)};
  for (const TroupeMember* member = &members_[first]; member != nullptr;) {
    for (batch.count = 0; member != nullptr && batch.count < Batch::most; ++batch.count) {
      batch.ticks[batch.count] = static_cast<double>(clip.wrap(member->time).ticks());
      batch.parts[batch.count] = parts_.data() + member->first_part;
      member = member->next == 0 ? nullptr : &members_[member->next];
    }
    for (std::size_t spare = batch.count; spare % Batch::widest_vector != 0; ++spare) {
      batch.ticks[spare] = batch.ticks[0];
      batch.parts[spare] = batch.parts[0];
    }
    kernel(batch, columns_);
  }
}

void Poses::pose_alone(const Player& player, std::size_t first_part) {
  if (!player.figure()) return;
  const detail::Stance stance = PlayerAccess::stance(player);
  pose_all(stance, joints_);
  std::transform(joints_.data(), joints_.data() + stance.figure->rests.size(),
                 parts_.data() + first_part, detail::pose_of);
}

}  // namespace anima
