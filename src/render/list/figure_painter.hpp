#pragma once

// Turns a finished pose, from anywhere, into a draw list's items. A figure is drawn in passes: its
// halo, its bodies by depth, its highlights, and then any particles.

#include <anima/render/draw_list.hpp>

#include <span>
#include <vector>

#include "figure/model/figure_data.hpp"
#include "figure/playback/burst.hpp"

namespace anima::detail {

class FigurePainter {
 public:
  FigurePainter(const FigureData& figure, const Placement& placement, std::vector<DrawItem>& items);

  /// A painter of another figure, which hangs from a part that is posed as `holder`. Its items'
  /// indices begin at `first_index`.
  [[nodiscard]] FigurePainter attached(const FigureData& figure, const PartPose& holder,
                                       std::int32_t first_index) const;

  /// The first three passes, in the figure's own colours.
  void paint_parts(std::span<const PartPose> parts) const;

  void paint_halo(const PartPose& root, Color glow) const;
  void paint_body(const Body& body, const PartPose& pose, const Fill& fill) const {
    add(body.outline, pose.matrix, fill, pose.opacity, DrawItem::Role::body, body.part);
  }
  void paint_highlight(const Highlight& highlight, const PartPose& pose) const;
  /// `space` takes the units that it was thrown in to the figure's present ones.
  void paint_throw(const Throw& thrown, const Affine& space, const std::optional<Color>& glow,
                   bool reduced) const;

 private:
  void add(const Outline* outline, const Affine& matrix, const Fill& fill, float opacity,
           DrawItem::Role role, std::int32_t index) const {
    if (!(opacity > 0)) return;
    items_->push_back(
        {outline, view_ * matrix, fill, opacity * opacity_, role, first_index_ + index});
    if (tint_.a > 0) apply_tint(items_->back().fill);
  }

  void apply_tint(Fill& fill) const;

  const FigureData* figure_;
  Affine view_;
  float opacity_;
  Color tint_;
  std::int32_t first_index_ = 0;
  std::vector<DrawItem>* items_;
};

}  // namespace anima::detail
