#pragma once

// The engine's own way into a player: what posing and drawing read of it.

#include <anima/figure/player.hpp>

#include <span>

#include "core/access.hpp"
#include "core/prefetch.hpp"
#include "figure/pose/clip_blend.hpp"

namespace anima::detail {

struct PlayerAccess {
  /// The player must have a figure.
  [[nodiscard]] static ClipBlend blend(const Player& player);

  [[nodiscard]] static const Crossfade& fade(const Player& player) { return player.fade_; }
  [[nodiscard]] static std::span<const ClipState> outgoing(const Player& player) {
    return std::span{player.outgoing_}.first(player.fade_.count);
  }

  [[nodiscard]] static Clip clip(const Player& player) {
    if (!player.idling_) return player.current_.clip;
    const std::vector<Clip>& listed = Access::data(player.figure_)->clips;
    return listed.empty() ? Clip{} : listed.front();
  }

  /// Those of `blend(player)`, with less work.
  [[nodiscard]] static LookChannels look_channels(const Player& player) {
    const auto of = [](Clip played) { return played ? Access::data(played)->look_channels : 0; };
    LookChannels channels = of(clip(player));
    for (const ClipState& state : outgoing(player)) channels |= of(state.clip);
    return channels;
  }

  /// Asks early for the cache lines that tell which batch it is in.
  static void prefetch(const Player& player, bool fading) {
    detail::prefetch(&player);
    detail::prefetch(&player.fade_.count);
    if (fading) detail::prefetch(&player.outgoing_.front().time);
  }

  /// What it is playing.
  [[nodiscard]] static ClipState current(const Player& player) {
    ClipState now = player.current_;
    now.clip = clip(player);
    return now;
  }

  /// What it left with particles in the air, oldest first.
  [[nodiscard]] static std::span<const ClipState> left(const Player& player) {
    return {player.left_.data(), player.left_count_};
  }
};

}  // namespace anima::detail
