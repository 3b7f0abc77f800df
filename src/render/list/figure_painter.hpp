#pragma once

// Turns a finished pose, from anywhere, into a draw list's items. A figure is drawn in passes: its
// halo, its bodies by depth, its highlights, and then any particles.

#include <anima/render/draw_list.hpp>

#include <span>
#include <vector>

#include "figure/model/figure_data.hpp"
#include "figure/playback/burst.hpp"

namespace anima::detail {

/// `color` under a placement's `tint`.
[[nodiscard]] Color tinted(Color color, Color tint);

class FigurePainter {
 public:
  /// `scratch` is the list's. A placement that is a group is pushed here, and popped by `finish`.
  FigurePainter(const FigureData& figure, const Placement& placement, DrawList& list,
                PoseScratch& scratch);
  void finish() const {
    if (built_with_masks && grouped_) list_->pop();
  }

  /// The first three passes of a plain figure, in its own colours. look_painter.hpp has them for
  /// the others.
  void paint_parts(std::span<const PartPose> parts) const;
  /// Another figure at rest, which hangs from a part that is posed as `holder`.
  void paint_attachment(Figure item, int part, const PartPose& holder) const;

  void paint_halo(const PartPose& root, Color glow) const;
  void paint_body(const Body& body, const PartPose& pose, const Fill& fill) const {
    add(body.outline, pose.matrix, fill, pose.opacity, DrawItem::Role::body, body.part);
  }
  void paint_highlight(const Highlight& highlight, const PartPose& pose) const;
  /// `space` takes the units that it was thrown in to the figure's present ones.
  void paint_throw(const Throw& thrown, const Affine& space, const std::optional<Color>& glow,
                   bool reduced) const;

  [[nodiscard]] DrawList& list() const { return *list_; }
  [[nodiscard]] PoseScratch& scratch() const { return *scratch_; }
  [[nodiscard]] const Affine& view() const { return view_; }
  [[nodiscard]] float opacity() const { return opacity_; }
  [[nodiscard]] std::int32_t index_of(int part) const { return first_index_ + part; }
  [[nodiscard]] bool is_attachment() const { return first_index_ > 0; }
  /// A painter of what lies in a group, which has taken the placement's opacity.
  [[nodiscard]] FigurePainter opaque() const {
    FigurePainter painter = *this;
    painter.opacity_ = 1;
    return painter;
  }

  [[nodiscard]] Color tinted(Color color) const { return detail::tinted(color, tint_); }
  void apply_tint(Fill& fill) const;

 private:
  void add(const Outline* outline, const Affine& matrix, const Fill& fill, float opacity,
           DrawItem::Role role, std::int32_t index) const {
    if (!(opacity > 0)) return;
    items_->push_back(
        {outline, view_ * matrix, fill, opacity * opacity_, role, first_index_ + index});
    if (tint_.a > 0) apply_tint(items_->back().fill);
  }

  const FigureData* figure_;
  Affine view_;
  float opacity_;
  Color tint_;
  std::int32_t first_index_ = 0;
  bool grouped_;
  std::vector<DrawItem>* items_;
  DrawList* list_;
  PoseScratch* scratch_;
};

}  // namespace anima::detail
