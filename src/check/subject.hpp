#pragma once

#include <anima/library/library.hpp>
#include <anima/render/draw_list.hpp>

#include <memory>
#include <vector>

#include "check/region.hpp"
#include "figure/model/figure_def.hpp"

namespace anima::check {

/// One figure, ready to be posed and measured.
class Subject {
 public:
  explicit Subject(const std::shared_ptr<const detail::FigureDef>& definition);

  [[nodiscard]] Figure figure() const { return library_.figures().front(); }

  /// All that it draws at that time; with no clip, at rest. The list is good until the next call.
  const DrawList& draw(Clip clip, Time time, const Placement& placement = {});

  /// The parts that can be seen at all, back to front, in the figure's units.
  [[nodiscard]] std::vector<DrawItem> bodies(Clip clip = {}, Time time = {});

  /// Of those parts, at rest.
  [[nodiscard]] Region silhouette();

 private:
  Library library_;
  DrawList list_;
};

/// Around the items' outline points. With no points it is zero.
[[nodiscard]] Bounds bounds_of(std::span<const DrawItem> items);

/// The least and the most that an item covers of what lies behind it.
[[nodiscard]] detail::Range alpha_of(const DrawItem& item);

}  // namespace anima::check
