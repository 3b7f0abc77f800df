#include "render/list/figure_painter.hpp"

#include <algorithm>
#include <utility>

#include "core/access.hpp"
#include "figure/look/warp.hpp"
#include "figure/pose/clip_blend.hpp"
#include "figure/pose/pose.hpp"
#include "render/list/list_access.hpp"
#include "render/list/look_painter.hpp"

namespace anima::detail {
namespace {

using Role = DrawItem::Role;

/// No figure has more parts than this, so the items of each attachment have indices of their own.
constexpr std::int32_t attachment_stride = 4096;

/// The radius of a halo, in reaches of its figure.
constexpr float halo_reach = 1.8f;

/// One colour that thins toward the rim.
constexpr Fill fading(Color color, float centre, float inner, float outer) {
  const auto at = [&](float share) { return Color{color.r, color.g, color.b, color.a * share}; };
  return {Gradient::radial, {at(centre), at(inner), at(outer), at(0)}};
}

constexpr Fill highlight_fill = fading({1, 1, 1}, 0.4f, 0.26f, 0.08f);

/// From 0 to 1; NaN is 0.
float unit(float value) { return value > 0 ? std::min(value, 1.f) : 0; }

}  // namespace

FigurePainter::FigurePainter(const FigureData& figure, const Placement& placement, DrawList& list,
                             PoseScratch& scratch)
    : figure_(&figure),
      view_(placement.matrix()),
      opacity_(std::min(placement.opacity, 1.f)),
      tint_(placement.tint),
      grouped_(placement.group),
      items_(&ListAccess::items(list)),
      list_(&list),
      scratch_(&scratch) {
  if (built_with_masks && grouped_) {
    list.push_group(std::exchange(opacity_, 1.f));
    ListAccess::name_push(list, -1);
  }
}

void FigurePainter::paint_attachment(Figure item, int part, const PartPose& holder) const {
  FigurePainter painter = *this;
  painter.figure_ = Access::data(item);
  painter.view_ = view_ * holder.matrix;
  painter.opacity_ *= holder.opacity;
  painter.first_index_ = (part + 1) * attachment_stride;
  const ClipBlend rest{*painter.figure_};
  const std::span<const PartPose> parts = pose_figure(rest, *scratch_);
  if (built_with_looks && painter.figure_->has_looks()) {
    paint_looks(painter, rest, nullptr, parts);
  } else {
    painter.paint_parts(parts);
  }
}

void FigurePainter::paint_parts(std::span<const PartPose> parts) const {
  if (figure_->def->glow) paint_halo(parts.front(), *figure_->def->glow);
  for (const Body& body : figure_->bodies) paint_body(body, parts[body.part], *body.fill);
  for (const Highlight& highlight : figure_->highlights) {
    paint_highlight(highlight, parts[highlight.part]);
  }
}

/// At rest it is a circle, whatever the root's own scale and squash: the reach has those in it.
void FigurePainter::paint_halo(const PartPose& root, Color glow) const {
  if (!(figure_->reach > 0)) return;
  const Rest& rest = figure_->rests.front();
  const float radius = halo_reach * figure_->reach / rest.scale;
  Affine size = Affine::scale(radius * rest.stretch.y, radius * rest.stretch.x);
  if constexpr (built_with_looks) {
    if (const LookDef* look = look_of(*figure_->def, 0)) {
      size = Affine::scale(radius / rest.stretch.x, radius / rest.stretch.y) *
             Affine{.c = -slant_of(look->skew)};
    }
  }
  add(figure_->disc, root.matrix * size, fading(glow, 0.32f, 0.125f, 0.026f), root.opacity,
      Role::halo, 0);
}

void FigurePainter::paint_highlight(const Highlight& highlight, const PartPose& pose) const {
  add(figure_->disc, pose.matrix * highlight.matrix, highlight_fill, pose.opacity, Role::highlight,
      highlight.part);
}

void FigurePainter::paint_throw(const Throw& thrown, const Affine& space,
                                const std::optional<Color>& glow, bool reduced) const {
  if (built_with_live_sound && thrown.burst(*figure_->def) == nullptr) return;
  const BurstDef& burst = *thrown.burst(*figure_->def);
  const Fill fill = burst.fill.value_or(glow.value_or(Color{1, 1, 1}));
  for (int i = 0; i < burst.count; ++i) {
    const Particle particle = particle_of(burst, thrown, i, reduced);
    add(&burst.outline, space * particle.matrix, fill, particle.opacity, Role::particle,
        thrown.first_index(burst) + i);
  }
}

Color tinted(Color color, Color tint) {
  if (!(tint.a > 0)) return color;
  const auto mix = [&](float own, float toward) {
    return own + (unit(toward) - own) * unit(tint.a);
  };
  return {mix(color.r, tint.r), mix(color.g, tint.g), mix(color.b, tint.b), color.a};
}

void FigurePainter::apply_tint(Fill& fill) const {
  for (Color& color : std::span{fill.colors}.first(std::min<std::size_t>(fill.count, 4))) {
    color = tinted(color);
  }
}

}  // namespace anima::detail
