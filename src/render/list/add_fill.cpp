// How an outline comes into a draw list with more than a `DrawItem` can say.

#include <anima/render/draw_list.hpp>

#include <array>
#include <new>

#include "render/list/list_access.hpp"
#include "render/list/placed_gradient.hpp"
#include "shape/outline_access.hpp"

namespace anima {
namespace detail {

// An outline that borrows its arrays owns nothing, so it is never destroyed.
const Outline* ListAccess::keep(DrawList& list, const OutlineData& data) {
  void* const place = list.arena_.allocate(sizeof(Outline));
  OutlineData own = data;
  own.point_ends = keep_array(list, data.point_ends);
  own.points = keep_array(list, data.points);
  own.curve_ends = keep_array(list, data.curve_ends);
  own.curves = keep_array(list, data.curves);
  return new (place) Outline(OutlineAccess::borrow(own));
}

#ifdef ANIMA_WITHOUT_MASKS

void ListAccess::add_made(DrawList& list, const Outline* outline, const Path* /*path*/,
                          const Stroke* /*stroke*/, const DrawStyle& style) {
  if (outline == nullptr || outline->points().empty()) return;
  const std::span<const GradientStop> stops = style.gradient.stops;
  list.add({outline, style.matrix, stops.empty() ? style.fill : stops.front().color, style.opacity,
            style.role, style.index});
}

#else

void ListAccess::add_made(DrawList& list, const Outline* outline, const Path* path,
                          const Stroke* stroke, const DrawStyle& style) {
  if (outline == nullptr || outline->points().empty()) return;
  StepLog& log = list.steps_;
  DrawItem item{outline, style.matrix, style.fill, style.opacity, style.role, style.index};
  if (path == nullptr && style.gradient.stops.empty() && style.blend == BlendMode::normal) {
    list.add(item);
    return;
  }

  settle(list);
  DrawStep step{.blend = style.blend, .item = log.settled++, .opacity = item.opacity, .path = path};
  if (stroke != nullptr) {
    Stroke own = *stroke;
    own.dash = keep_array(list, stroke->dash);
    step.stroke = keep_value(list, own);
  }
  if (!style.gradient.stops.empty()) {
    std::array<GradientStop, max_gradient_stops> room;
    PlacedGradient gradient = made_safe(style.gradient, room);
    item.fill = nearest_fill(gradient, *outline);
    if (has_extent(gradient)) {
      gradient.stops = keep_array(list, gradient.stops);
      step.gradient = keep_value(list, gradient);
    }
  }
  if (!log.open.empty()) item.opacity *= log.open.back().fade;
  list.add(item);
  log.steps.push_back(step);
}

#endif

}  // namespace detail

void DrawList::add_fill(const Outline& outline, const DrawStyle& style) {
  detail::ListAccess::add_made(*this, &outline, nullptr, nullptr, style);
}

}  // namespace anima
