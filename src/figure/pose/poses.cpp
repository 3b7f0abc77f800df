// Players that have a figure and clips in common are posed in batches, and the others one by one.

#include <anima/figure/poses.hpp>

#include <algorithm>
#include <bit>
#include <cstdint>
#include <utility>

#include "core/access.hpp"
#include "core/prefetch.hpp"
#include "figure/kernels/batch.hpp"
#include "figure/look/warp.hpp"
#include "figure/playback/crossfade.hpp"
#include "figure/playback/player_access.hpp"
#include "figure/pose/constrain.hpp"
#include "figure/pose/pose.hpp"

namespace anima {

using detail::Access;
using detail::Batch;
using detail::BatchGroup;
using detail::BatchKey;
using detail::BatchMember;
using detail::FigureData;
using detail::PlayerAccess;

void Poses::pose_alone(const Player& player, std::size_t first_part) {
  if (player.figure()) pose_figure(PlayerAccess::blend(player), scratch_, &parts_[first_part]);
}

#ifndef ANIMA_HAS_HIGHWAY

void Poses::pose(std::span<const Player> players) {
  members_.resize(players.size());
  std::size_t parts = 0;
  for (std::size_t i = 0; i < players.size(); ++i) {
    members_[i].first_part = parts;
    parts += players[i].figure().part_count();
  }
  parts_.resize(parts);
  for (std::size_t i = 0; i < players.size(); ++i) pose_alone(players[i], members_[i].first_part);
}

#else

namespace {

/// A batch costs as much for one player as for a full vector of them. Measured with AVX2 on the
/// `pose` benchmark's figure, it wins from about this many.
constexpr std::uint32_t smallest_batch = 6;

/// A player that is fading from more than one clip is posed alone.
BatchKey key_of(const Player& player, const FigureData& figure, BatchMember& member) {
  const detail::Crossfade& fade = PlayerAccess::fade(player);
  if (fade.count > 1) return {};
  BatchKey key{&figure, Access::data(PlayerAccess::clip(player)), nullptr, fade.count > 0,
               player.reduce_motion()};
  if (key.fading) {
    const detail::ClipState& outgoing = PlayerAccess::outgoing(player).front();
    key.outgoing = Access::data(outgoing.clip);
    member.outgoing_time = outgoing.time;
    member.weight = detail::smooth_step(detail::progress_of(fade));
  }
  return key;
}

/// A batch mixes angles as they are written, so it takes no fade in which a part could find a
/// shorter way round.
bool fits_a_batch(const BatchKey& key) {
  if (key.figure == nullptr) return false;
  const std::size_t nodes = key.figure->skeleton->nodes.size();
  if (nodes == 0 || nodes > Batch::most_joints) return false;
  for (const detail::ClipData* clip : {key.clip, key.outgoing}) {
    if (is_warped(*key.figure, clip != nullptr ? clip->look_channels : 0)) return false;
  }
  const auto widest = [&](const detail::ClipData* clip) {
    const detail::Binding* binding = clip != nullptr ? key.figure->binding(*clip) : nullptr;
    return binding != nullptr ? binding->widest_angle : clip != nullptr ? 360.f : 0.f;
  };
  return !key.fading || widest(key.clip) + widest(key.outgoing) <= 180;
}

std::size_t hash_of(const BatchKey& key) {
  const auto bits = [](const void* address) { return reinterpret_cast<std::uintptr_t>(address); };
  const std::uint64_t sum = (bits(key.figure) * 31 + bits(key.clip)) * 31 + bits(key.outgoing);
  return static_cast<std::size_t>(sum * 0x9e37'79b9'7f4a'7c15 >> 32);
}

double ticks_in(const detail::ClipData* clip, Time time) {
  return clip == nullptr ? 0 : static_cast<double>(clip->wrap(time).ticks());
}

}  // namespace

void Poses::pose(std::span<const Player> players) {
  parts_.resize(group_by_clip(players));
  const bool batches = detail::batch_kernel() != nullptr;
  for (const BatchGroup& group : groups_) {
    if (batches && group.count >= smallest_batch && fits_a_batch(group.key)) {
      pose_together(group);
      continue;
    }
    for (std::uint32_t i = group.first, left = group.count; left-- > 0; i = members_[i].next) {
      pose_alone(players[i], members_[i].first_part);
    }
  }
}

/// Chains together the players that have the same key, and counts all their parts. It makes all the
/// room that any grouping of them could need, so that a change of clip takes no memory.
std::size_t Poses::group_by_clip(std::span<const Player> players) {
  const std::size_t count = players.size();
  members_.resize(count);
  groups_.clear();
  groups_.reserve(count);
  group_table_.assign(std::bit_ceil(2 * count), 0);

  std::size_t parts = 0;
  std::size_t joints = 0;
  BatchGroup* group = nullptr;
  for (std::uint32_t i = 0; i < count; ++i) {
    if (constexpr std::size_t ahead = 24; i + ahead < count) {
      PlayerAccess::prefetch(players[i + ahead], group != nullptr && group->key.fading);
    }
    BatchMember& member = members_[i] = {players[i].time(), {}, parts};
    const FigureData* figure = Access::data(players[i].figure());
    if (figure == nullptr) continue;
    parts += figure->rests.size();
    const BatchKey key = key_of(players[i], *figure, member);
    if (group == nullptr || key.figure == nullptr || key != group->key) {
      reserve(scratch_, *figure);
      joints = std::max(joints, figure->skeleton->nodes.size());
      group = &group_of(key);
    }
    (group->count++ == 0 ? group->first : members_[group->last].next) = i;
    group->last = i;
  }

  const std::size_t room = Batch::room_for(std::min(joints, Batch::most_joints));
  if (columns_.size() < room) columns_.resize(room);
  return parts;
}

BatchGroup& Poses::group_of(const BatchKey& key) {
  for (std::size_t at = hash_of(key);; ++at) {
    std::uint32_t& slot = group_table_[at & (group_table_.size() - 1)];
    if (slot == 0) {
      groups_.push_back({key});
      slot = static_cast<std::uint32_t>(groups_.size());
    }
    if (groups_[slot - 1].key == key) return groups_[slot - 1];
  }
}

void Poses::pose_together(const BatchGroup& group) {
  const detail::BatchKernel kernel = detail::batch_kernel();
  const FigureData& figure = *group.key.figure;
  Batch batch{group.key};
  std::uint32_t next = group.first;
  for (std::size_t left = group.count; left > 0; left -= batch.count) {
    batch.count = std::min(left, Batch::most);
    const BatchMember* member = nullptr;
    for (std::size_t lane = 0; lane < detail::padded(batch.count); ++lane) {
      if (lane < batch.count) member = &members_[std::exchange(next, members_[next].next)];
      batch.ticks[lane] = ticks_in(group.key.clip, member->time);
      batch.outgoing_ticks[lane] = ticks_in(group.key.outgoing, member->outgoing_time);
      batch.weights[lane] = member->weight;
      batch.parts[lane] = parts_.data() + member->first_part;
    }
    kernel(batch, columns_);
    for (std::size_t lane = 0; has_constraints(figure) && lane < batch.count; ++lane) {
      constrain(figure, {batch.parts[lane], figure.rests.size()});
    }
    for (std::size_t lane = 0; has_pivots(figure) && lane < batch.count; ++lane) {
      leave_pivots(figure, {batch.parts[lane], figure.rests.size()});
    }
  }
}

#endif

}  // namespace anima
