#pragma once

// One figure in a library of its own, posed by the same player and draw list as in a game. Every
// measure of a figure starts here.

#include <anima/library/library.hpp>
#include <anima/render/draw_list.hpp>

#include <memory>
#include <optional>
#include <vector>

#include "check/measure/bodies.hpp"
#include "check/measure/budget.hpp"
#include "check/measure/region.hpp"
#include "figure/model/figure_def.hpp"

namespace anima::check {

class CheckedFigure {
 public:
  explicit CheckedFigure(const std::shared_ptr<const detail::FigureDef>& definition);

  [[nodiscard]] Figure figure() const { return library_.figures().front(); }

  /// All that it draws at that time; with no clip, at rest. The list is good until the next call.
  const DrawList& draw(Clip clip, Time time, const Placement& placement = {});
  /// What one `draw` of that clip costs a budget.
  [[nodiscard]] double steps_to_pose(Clip clip) const;

  /// In the figure's units, and good for as long as that list is.
  [[nodiscard]] Bodies bodies(Clip clip = {}, Time time = {}) { return Bodies{draw(clip, time)}; }

  /// Of those parts, at rest; nothing if the budget ran out.
  [[nodiscard]] std::optional<Region> silhouette(Budget& budget);

 private:
  Library library_;
  DrawList list_;
  /// In the paths of the parts that are stroked or morphed, and the parts in their masks.
  double path_points_ = 0;
  double mask_parts_ = 0;
};

/// Around the items' outline points. With no points it is zero.
[[nodiscard]] Bounds bounds_of(std::span<const DrawItem> items);

/// Around the corners of the outline's own bounds: quick, and loose for an item that is turned.
[[nodiscard]] Bounds loose_bounds_of(const DrawItem& item);

/// The least box that holds both.
[[nodiscard]] Bounds joined(const Bounds& a, const Bounds& b);

/// Whether the clip has a track on a colour, an outline or anything else beyond the first six
/// channels.
[[nodiscard]] bool moves_looks(Clip clip);

[[nodiscard]] std::size_t count_keys(Clip clip);

}  // namespace anima::check
