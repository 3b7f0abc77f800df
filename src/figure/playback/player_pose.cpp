// What a player shows.

#include <anima/figure/player.hpp>

#include "core/access.hpp"
#include "figure/playback/crossfade.hpp"
#include "figure/playback/player_access.hpp"

namespace anima {

using detail::PlayerAccess;

detail::Stance PlayerAccess::stance(const Player& player) {
  const Crossfade& fade = player.fade_;
  Stance stance{Access::data(player.figure_), player.reduced_, fade.count > 0};
  const Weights weights = weights_of(fade);
  for (int i = 0; i < fade.count; ++i) stance.add(fade.takes[i], weights.outgoing[i]);
  stance.add(take(player), weights.incoming);
  return stance;
}

Affine Player::matrix(int part) const {
  if (part < 0 || part >= figure_.part_count()) return {};
  return pose_of(pose_part(PlayerAccess::stance(*this), part)).matrix;
}

Affine Player::matrix(std::string_view part) const { return matrix(figure_.find_part(part)); }

float Player::opacity(int part) const {
  if (part < 0 || part >= figure_.part_count()) return 0;
  return pose_part(PlayerAccess::stance(*this), part).opacity;
}

float Player::opacity(std::string_view part) const { return opacity(figure_.find_part(part)); }

int Player::part_at(Vec2 point) const {
  if (!figure_) return -1;
  const detail::Stance stance = PlayerAccess::stance(*this);
  const auto& bodies = stance.figure->bodies;
  for (std::size_t i = bodies.size(); i-- > 0;) {
    const detail::Body* const body = &bodies[i];
    const auto [matrix, opacity] = pose_of(pose_part(stance, body->part));
    if (opacity > 0 && body->outline->contains(matrix.inverse() * point)) return body->part;
  }
  return -1;
}

}  // namespace anima
