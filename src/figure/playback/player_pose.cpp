// What a player shows.

#include <anima/figure/player.hpp>

#include "core/access.hpp"
#include "figure/look/look_data.hpp"
#include "figure/look/look_hit.hpp"
#include "figure/playback/crossfade.hpp"
#include "figure/playback/player_access.hpp"
#include "figure/pose/pose.hpp"

namespace anima {

using detail::PlayerAccess;

detail::ClipBlend PlayerAccess::blend(const Player& player) {
  ClipBlend blend{*Access::data(player.figure_), player.reduced_};
  const int count = player.fade_.count;
  const Weights weights = weights_of(player.fade_);
  for (int i = 0; i < count; ++i) blend.add(player.outgoing_[i], weights[i], player.origins_[i]);
  blend.add(current(player), weights[count], count > 0 ? player.origins_[count] : TurnOrigin{});
  return blend;
}

Affine Player::matrix(int part) const {
  if (part < 0 || part >= figure_.part_count()) return {};
  return pose_part(PlayerAccess::blend(*this), part).matrix;
}

Affine Player::matrix(std::string_view part) const { return matrix(figure_.find_part(part)); }

float Player::opacity(int part) const {
  if (part < 0 || part >= figure_.part_count()) return 0;
  return pose_part_unconstrained(PlayerAccess::blend(*this), part).opacity;
}

float Player::opacity(std::string_view part) const { return opacity(figure_.find_part(part)); }

int Player::part_at(Vec2 point) const {
  if (!figure_) return -1;
  const detail::ClipBlend blend = PlayerAccess::blend(*this);
  if constexpr (detail::built_with_looks) {
    if (!is_plain(blend.figure(), blend.look_channels()))
      return detail::find_look_at({blend}, point);
  }
  return find_part_at(blend, point);
}

bool Player::contains(int part, Vec2 point) const {
  if (part < 0 || part >= figure_.part_count()) return false;
  const detail::ClipBlend blend = PlayerAccess::blend(*this);
  if constexpr (detail::built_with_looks) return detail::look_contains({blend}, part, point);
  return outline_contains(blend.figure(), part, pose_part(blend, part), point);
}

}  // namespace anima
