#pragma once

// The poses of many players at once. Players of the same figure and clip are posed side by side in
// SIMD lanes, wherever they stand in the list.

#include <anima/core/geometry.hpp>
#include <anima/figure/detail/performance.hpp>
#include <anima/figure/player.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace anima {

/// What `Player::matrix` and `Player::opacity` give.
struct PartPose {
  Affine matrix{};
  float opacity = 1;
};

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
  std::size_t enrol(std::span<const Player> players);
  void pose_troupe(const Player& leader, std::size_t first);
  void pose_alone(const Player& player, std::size_t first_part);

  std::vector<PartPose> parts_;
  std::vector<detail::TroupeMember> members_;
  /// A hash table of each troupe's latest member, plus one.
  std::vector<std::uint32_t> latest_;
  /// Room to pose one figure in, and a batch.
  std::vector<detail::Joint> joints_;
  std::vector<float> columns_;
};

}  // namespace anima
