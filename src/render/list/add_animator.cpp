// How an animator comes into a draw list: as a player does, but with the paints that the game has
// set, without the parts that it has hidden, and with the figures that it has attached.

#include <anima/render/draw_list.hpp>

#include <algorithm>
#include <optional>
#include <utility>

#include "core/spans.hpp"
#include "figure/animator/animator_data.hpp"
#include "figure/animator/layer_source.hpp"
#include "figure/look/look_data.hpp"
#include "render/list/figure_painter.hpp"
#include "render/list/look_painter.hpp"

namespace anima {
namespace {

using detail::AnimatorData;
using detail::FigurePainter;

void paint_bodies(const AnimatorData& animator, std::span<const PartPose> parts,
                  const FigurePainter& painter) {
  const detail::FigureDef& def = *animator.def;
  const detail::Overrides& overrides = animator.overrides;
  const bool repainted = spans::any_of(
      overrides.paints, [](const detail::PaintOverride& paint) { return paint.fill.has_value(); });

  std::span<const std::uint16_t> holders = overrides.holders();
  const auto paint_next_attachment = [&] {
    const int part = holders.front();
    holders = holders.subspan(1);
    if (!overrides.shows(part)) return;
    painter.paint_attachment(overrides.of(part).attached, part, parts[part]);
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

/// Paints all but the particles, and returns the glow.
std::optional<Color> paint_parts(const AnimatorData& animator, std::span<const PartPose> parts,
                                 const FigurePainter& painter) {
  const detail::Overrides& overrides = animator.overrides;
  if constexpr (detail::built_with_looks) {
    const detail::LayerSource source{animator};
    if (!is_plain(animator.baked(), source.look_channels())) {
      return paint_looks(painter, source, &overrides, parts);
    }
  }
  std::optional<Color> glow = animator.def->glow;
  if (glow) glow = overrides.repaint(*animator.def, -1, *glow).colors.front();
  if (glow && overrides.shows(0)) painter.paint_halo(parts.front(), *glow);
  paint_bodies(animator, parts, painter);
  for (const detail::Highlight& highlight : animator.baked().highlights) {
    if (overrides.shows(highlight.part)) painter.paint_highlight(highlight, parts[highlight.part]);
  }
  return glow;
}

}  // namespace

void DrawList::add(const Animator& animator, const Placement& placement) {
  AnimatorData* data = detail::AnimatorAccess::data(animator);
  if (data == nullptr || !(placement.opacity > 0)) return;
  const std::span<const PartPose> parts = data->pose();
  const detail::FigureDef& def = *data->def;
  const FigurePainter painter{data->baked(), placement, *this, scratch_};
  const std::optional<Color> glow = paint_parts(*data, parts, painter);
  for (const detail::LiveBurst& burst : data->bursts.all()) {
    detail::Throw thrown = burst.thrown;
    thrown.age = static_cast<float>(burst.age.seconds());
    const Affine space =
        thrown.burst(def)->world_space ? data->path.at(0).from(burst.place) : Affine{};
    painter.paint_throw(thrown, space, glow, data->reduced);
  }
  painter.finish();
}

}  // namespace anima
