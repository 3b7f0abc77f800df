#pragma once

#include <anima/figure/player.hpp>

#include <span>

#include "figure/pose.hpp"

namespace anima::detail {

/// The engine's own way into a player.
struct PlayerAccess {
  /// The player must have a figure.
  [[nodiscard]] static Stance stance(const Player& player);

  [[nodiscard]] static bool fading(const Player& player) { return player.fade_.count > 0; }

  /// What it is playing.
  [[nodiscard]] static Take take(const Player& player) {
    Take now = player.take_;
    now.clip = player.clip();
    return now;
  }

  /// What it left with particles in the air, oldest first.
  [[nodiscard]] static std::span<const Take> left(const Player& player) {
    return {player.left_.data(), player.left_count_};
  }
};

}  // namespace anima::detail
