#pragma once

#include <anima/figure/player.hpp>

#include <span>

#include "core/access.hpp"
#include "figure/pose/pose.hpp"

namespace anima::detail {

/// The engine's own way into a player.
struct PlayerAccess {
  /// The player must have a figure.
  [[nodiscard]] static Stance stance(const Player& player);

  [[nodiscard]] static bool fading(const Player& player) { return player.fade_.count > 0; }

  [[nodiscard]] static Clip clip(const Player& player) {
    if (!player.idling_) return player.take_.clip;
    const std::vector<Clip>& listed = Access::data(player.figure_)->clips;
    return listed.empty() ? Clip{} : listed.front();
  }

  /// The last byte that tells which troupe it is in; the first is its own first.
  [[nodiscard]] static const void* end_of_state(const Player& player) {
    return &player.fade_.count;
  }

  /// What it is playing.
  [[nodiscard]] static Take take(const Player& player) {
    Take now = player.take_;
    now.clip = clip(player);
    return now;
  }

  /// What it left with particles in the air, oldest first.
  [[nodiscard]] static std::span<const Take> left(const Player& player) {
    return {player.left_.data(), player.left_count_};
  }
};

}  // namespace anima::detail
