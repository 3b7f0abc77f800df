#include <anima/render/draw_list.hpp>

#include <algorithm>

#include "core/access.hpp"
#include "core/maths.hpp"
#include "figure/playback/burst.hpp"
#include "figure/playback/player_access.hpp"

namespace anima {
namespace {

using detail::FigureData;
using detail::Joint;
using Role = DrawItem::Role;

constexpr float halo_reach = 1.8f;

/// One colour that thins toward the rim.
constexpr Fill fading(Color color, float centre, float inner, float outer) {
  const auto at = [&](float share) { return Color{color.r, color.g, color.b, color.a * share}; };
  return {Gradient::radial, {at(centre), at(inner), at(outer), at(0)}};
}

constexpr Fill sheen_fill = fading({1, 1, 1}, 0.4f, 0.26f, 0.08f);

PartPose pose_of(const PartPose& pose) { return pose; }

/// Writes one figure's items into a list.
class Painter {
 public:
  Painter(const FigureData& figure, const Placement& placement, std::vector<DrawItem>& items)
      : figure_(figure),
        view_(placement.matrix()),
        opacity_(std::min(placement.opacity, 1.f)),
        items_(items) {}

  /// `parts` holds joints or finished poses.
  template <class Pose>
  void paint_parts(std::span<const Pose> parts) {
    if (figure_.def->glow && figure_.reach > 0) paint_halo(pose_of(parts.front()));
    for (const detail::Body& body : figure_.bodies) {
      const auto& [matrix, opacity] = pose_of(parts[body.part]);
      add(body.outline, matrix, *body.fill, opacity, Role::body, body.part);
    }
    for (const auto& [sheen, part] : figure_.sheens) {
      const auto& [matrix, opacity] = pose_of(parts[part]);
      add(figure_.disc, matrix * sheen, sheen_fill, opacity, Role::highlight, part);
    }
  }

  void paint_bursts(const Player& player) {
    if (!figure_.def->burst) return;
    int place = 0;
    for (const detail::Take& take : detail::PlayerAccess::left(player)) {
      paint_throws({figure_, take, take.mark}, player, ++place);
    }
    const detail::Take take = detail::PlayerAccess::take(player);
    paint_throws({figure_, take, take.time}, player, 0);
  }

 private:
  /// At rest it is a circle, whatever the root's own scale and squash: the reach has those in it.
  void paint_halo(const PartPose& root) {
    const detail::Rest& rest = figure_.rests.front();
    const float radius = halo_reach * figure_.reach / rest.scale;
    const Affine size = Affine::scale(radius * rest.stretch.y, radius * rest.stretch.x);
    const Fill fill = fading(*figure_.def->glow, 0.32f, 0.125f, 0.026f);
    add(figure_.disc, root.matrix * size, fill, root.opacity, Role::halo, 0);
  }

  void paint_throws(const detail::Throws& throws, const Player& player, int place) {
    const detail::BurstDef& burst = *figure_.def->burst;
    const bool reduced = player.reduce_motion();
    for (int t = 0; t < throws.count(); ++t) {
      const Fill fill = burst.fill.value_or(figure_.def->glow.value_or(Color{1, 1, 1}));
      const detail::Throw thrown = throws.at(t, player.seed(), reduced);
      const int first = (place * detail::max_live_bursts + thrown.slot) * burst.count;
      for (int i = 0; i < burst.count; ++i) {
        const detail::Particle particle = particle_of(burst, thrown, i, reduced);
        add(&burst.outline, particle.matrix, fill, particle.opacity, Role::particle, first + i);
      }
    }
  }

  void add(const Outline* outline, const Affine& matrix, const Fill& fill, float opacity, Role role,
           std::int32_t index) {
    if (!(opacity > 0)) return;
    items_.push_back({outline, view_ * matrix, fill, opacity * opacity_, role, index});
  }

  const FigureData& figure_;
  Affine view_;
  float opacity_;
  std::vector<DrawItem>& items_;
};

}  // namespace

Affine Placement::matrix() const {
  const Vec2 axis = (rotation == 0 ? Vec2{1, 0} : detail::heading_of(rotation)) * scale;
  const Vec2 across = flip ? -axis : axis;
  return {across.x, across.y, 0 - axis.y, axis.x, at.x, at.y};
}

void DrawList::add(const Player& player, const Placement& placement) {
  if (!player.figure() || !(placement.opacity > 0)) return;
  const detail::Stance stance = detail::PlayerAccess::stance(player);
  const std::size_t count = stance.figure->skeleton->joint_count();
  if (joints_.size() < count) joints_.resize(count);
  pose_all(stance, joints_);
  Painter painter{*stance.figure, placement, items_};
  painter.paint_parts<Joint>(joints_);
  painter.paint_bursts(player);
}

void DrawList::add(std::span<const Player> players, std::span<const Placement> placements) {
  poses_.pose(players.first(std::min(players.size(), placements.size())));
  for (std::size_t i = 0; i < poses_.size(); ++i) {
    if (!players[i].figure() || !(placements[i].opacity > 0)) continue;
    Painter painter{*detail::Access::data(players[i].figure()), placements[i], items_};
    painter.paint_parts(poses_[i]);
    painter.paint_bursts(players[i]);
  }
}

}  // namespace anima
