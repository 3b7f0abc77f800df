#pragma once

// The poses of many players at once. Players of the same figure and clips are posed side by side in
// SIMD lanes, wherever they stand in the list.

#include <anima/core/geometry.hpp>
#include <anima/figure/detail/pose_memory.hpp>
#include <anima/figure/part_pose.hpp>
#include <anima/figure/player.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace anima {

/// Keep one and call `pose` each frame: it keeps its memory.
class Poses {
 public:
  /// Replaces the poses with those of `players`.
  void pose(std::span<const Player> players);

  /// How many players were posed.
  [[nodiscard]] std::size_t size() const { return members_.size(); }

  /// That player's parts, by number; none if there is no such player or it has no figure. They are
  /// valid until the next `pose`.
  [[nodiscard]] std::span<const PartPose> operator[](std::size_t player) const {
    if (player >= members_.size()) return {};
    const std::size_t end = player + 1 < size() ? members_[player + 1].first_part : parts_.size();
    return {parts_.data() + members_[player].first_part, parts_.data() + end};
  }

 private:
  std::size_t group_by_clip(std::span<const Player> players);
  detail::BatchGroup& group_of(const detail::BatchKey& key);
  void pose_together(const detail::BatchGroup& group);
  void pose_alone(const Player& player, std::size_t first_part);

  std::vector<PartPose> parts_;
  std::vector<detail::BatchMember> members_;
  std::vector<detail::BatchGroup> groups_;
  /// A hash table of the groups' numbers, plus one.
  std::vector<std::uint32_t> group_table_;
  /// Room to pose one figure in, and a batch.
  detail::PoseScratch scratch_;
  std::vector<float> columns_;
};

}  // namespace anima
