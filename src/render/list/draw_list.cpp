// How players come into a draw list.

#include <anima/render/draw_list.hpp>

#include <algorithm>
#include <optional>

#include "core/access.hpp"
#include "figure/look/look_data.hpp"
#include "figure/playback/player_access.hpp"
#include "figure/pose/pose.hpp"
#include "render/list/figure_painter.hpp"
#include "render/list/look_painter.hpp"

namespace anima {
namespace {

using detail::PlayerAccess;

void paint_throws(const Player& player, const detail::FigurePainter& painter,
                  const std::optional<Color>& glow) {
  const detail::FigureData& figure = *detail::Access::data(player.figure());
  const detail::ClipData* playing = detail::Access::data(player.clip());
  const bool may_have_own =
      detail::built_with_live_sound &&
      ((playing != nullptr && !playing->own_bursts.empty()) || !PlayerAccess::left(player).empty());
  if (!figure.def->burst && !may_have_own) return;

  const bool reduced = player.reduce_motion();
  const std::span<const detail::ClipState> left = PlayerAccess::left(player);
  for (std::size_t i = 0; i <= left.size(); ++i) {
    const detail::ClipState state = i < left.size() ? left[i] : PlayerAccess::current(player);
    const detail::Throws throws{figure, state, i < left.size() ? state.mark : state.time};
    for (int t = 0; t < throws.count(); ++t) {
      painter.paint_throw(throws.at(t, player.seed(), reduced), {}, glow, reduced);
    }
  }
}

void paint(const Player& player, std::span<const PartPose> parts, const Placement& placement,
           DrawList& list, detail::PoseScratch& scratch) {
  const detail::FigureData& figure = *detail::Access::data(player.figure());
  const detail::FigurePainter painter{figure, placement, list, scratch};
  std::optional<Color> glow = figure.def->glow;
  if (detail::built_with_looks && !is_plain(figure, PlayerAccess::look_channels(player))) {
    glow = paint_looks(painter, PlayerAccess::blend(player), nullptr, parts);
  } else {
    painter.paint_parts(parts);
  }
  paint_throws(player, painter, glow);
  painter.finish();
}

}  // namespace

void DrawList::add(const Player& player, const Placement& placement) {
  if (!player.figure() || !(placement.opacity > 0)) return;
  paint(player, pose_figure(PlayerAccess::blend(player), scratch_), placement, *this, scratch_);
}

void DrawList::add(std::span<const Player> players, std::span<const Placement> placements) {
  poses_.pose(players.first(std::min(players.size(), placements.size())));
  for (std::size_t i = 0; i < poses_.size(); ++i) {
    if (!players[i].figure() || !(placements[i].opacity > 0)) continue;
    paint(players[i], poses_[i], placements[i], *this, scratch_);
  }
}

}  // namespace anima
