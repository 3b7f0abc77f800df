// How an animator comes into a draw list: as a player does, but with the paints that the game has
// set, without the parts that it has hidden, and with the figures that it has attached.

#include <anima/render/draw_list.hpp>

#include <algorithm>
#include <utility>

#include "figure/animator/animator_data.hpp"
#include "figure/pose/clip_blend.hpp"
#include "figure/pose/pose.hpp"
#include "render/list/figure_painter.hpp"

namespace anima {
namespace {

using detail::AnimatorData;
using detail::FigurePainter;

/// No figure has more parts than this, so the items of each attachment have indices of their own.
constexpr std::int32_t attachment_stride = 4096;

void paint_bodies(const AnimatorData& animator, std::span<const PartPose> parts,
                  const FigurePainter& painter, detail::PoseScratch& scratch) {
  const detail::FigureDef& def = *animator.def;
  const detail::Overrides& overrides = animator.overrides;
  const bool repainted = std::ranges::any_of(
      overrides.paints, [](const detail::PaintOverride& paint) { return paint.fill.has_value(); });

  std::span<const std::uint16_t> holders = overrides.holders();
  const auto paint_next_attachment = [&] {
    const int part = holders.front();
    holders = holders.subspan(1);
    if (!overrides.shows(part)) return;
    const detail::FigureData& item = *detail::Access::data(overrides.of(part).attached);
    painter.attached(item, parts[part], (part + 1) * attachment_stride)
        .paint_parts(pose_figure(detail::ClipBlend{item}, scratch));
  };
  const auto order_of = [&](int part) { return std::pair{def.parts[part].depth, part}; };

  for (const detail::Body& body : animator.baked().bodies) {
    while (!holders.empty() && order_of(holders.front()) < order_of(body.part)) {
      paint_next_attachment();
    }
    if (!overrides.shows(body.part)) continue;
    painter.paint_body(body, parts[body.part],
                       repainted ? overrides.repaint(def, body.part, *body.fill) : *body.fill);
  }
  while (!holders.empty()) paint_next_attachment();
}

}  // namespace

void DrawList::add(const Animator& animator, const Placement& placement) {
  AnimatorData* data = detail::AnimatorAccess::data(animator);
  if (data == nullptr || !(placement.opacity > 0)) return;
  const std::span<const PartPose> parts = data->pose();
  const detail::FigureDef& def = *data->def;
  const FigurePainter painter{data->baked(), placement, items_};

  std::optional<Color> glow = def.glow;
  if (glow) glow = data->overrides.repaint(def, -1, *glow).colors.front();
  if (glow && data->overrides.shows(0)) painter.paint_halo(parts.front(), *glow);
  paint_bodies(*data, parts, painter, scratch_);
  for (const detail::Highlight& highlight : data->baked().highlights) {
    if (!data->overrides.shows(highlight.part)) continue;
    painter.paint_highlight(highlight, parts[highlight.part]);
  }
  for (const detail::LiveBurst& burst : data->bursts.all()) {
    detail::Throw thrown = burst.thrown;
    thrown.age = static_cast<float>(burst.age.seconds());
    const Affine space =
        thrown.burst(def)->world_space ? data->path.at(0).from(burst.place) : Affine{};
    painter.paint_throw(thrown, space, glow, data->reduced);
  }
}

}  // namespace anima
