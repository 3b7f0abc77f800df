#include "asset/import/svg/markers.hpp"

#include <cmath>

#include "asset/import/svg/parse/values.hpp"
#include "core/maths.hpp"

namespace anima::detail::art::svg {
namespace {

/// The unit vector from `from` to the first of the others that lies elsewhere.
Vec2 way_from(Vec2 from, std::initializer_list<Vec2> others) {
  for (const Vec2 other : others) {
    if (other != from) return (other - from) / length(other - from);
  }
  return {};
}

/// Halfway between the ways in which the contour reaches a vertex and leaves it, in degrees.
float bearing_at(const Contour& contour, std::size_t vertex) {
  const std::size_t count = contour.curve_count();
  Vec2 way;
  if (vertex > 0 || contour.closed) {
    const Cubic in = contour.curve((vertex + count - 1) % count);
    way -= way_from(in.end, {in.arrive, in.leave, in.start});
  }
  if (vertex < count || contour.closed) {
    const Cubic out = contour.curve(vertex % count);
    way += way_from(out.start, {out.leave, out.arrive, out.end});
  }
  return static_cast<float>(std::atan2(way.y, way.x) * degrees_a_radian);
}

PlacedMarker place_marker(const Element& marker, Vec2 at, float bearing, bool is_start,
                          const Style& style) {
  const std::string_view orient = marker["orient"];
  const std::vector<float> angle = numbers_in(orient);
  if (!orient.starts_with("auto")) bearing = angle.empty() ? 0 : angle.front();
  if (orient == "auto-start-reverse" && is_start) bearing += 180;
  const Box viewport{{},
                     {style.across(marker["markerWidth"]).value_or(3),
                      style.down(marker["markerHeight"]).value_or(3)}};
  const Affine fit = fit_view(parse_view_box(marker["viewBox"]).value_or(viewport), viewport,
                              marker["preserveAspectRatio"]);
  const float scale =
      marker["markerUnits"] == "userSpaceOnUse" ? 1 : style.length(style.stroke_width).value_or(1);
  const Vec2 anchor{style.across(marker["refX"]).value_or(0),
                    style.down(marker["refY"]).value_or(0)};
  PlacedMarker placed{&marker, Affine::translate(at) * Affine::rotate(bearing) *
                                   Affine::scale(scale) * linear_part(fit) *
                                   Affine::translate(-anchor)};
  if (marker["overflow"] != "visible" && marker["overflow"] != "auto")
    placed.viewport = viewport.under(fit.inverse());
  return placed;
}

}  // namespace

std::vector<PlacedMarker> markers_on(const Contours& contours, const Style& style,
                                     const SvgDocument& document) {
  const Element* start = document.find(style.marker_start);
  const Element* middle = document.find(style.marker_mid);
  const Element* end = document.find(style.marker_end);
  std::vector<PlacedMarker> markers;
  for (const Contour& contour : contours) {
    for (std::size_t i = 0; i <= contour.curve_count(); ++i) {
      const bool is_start = &contour == &contours.front() && i == 0;
      const bool is_end = &contour == &contours.back() && i == contour.curve_count();
      const Element* marker = is_start ? start : is_end ? end : middle;
      if (marker == nullptr || marker->tag != "marker") continue;
      const Vec2 at = contour.vertices[i % contour.vertices.size()].point;
      markers.push_back(place_marker(*marker, at, bearing_at(contour, i), is_start, style));
    }
  }
  return markers;
}

}  // namespace anima::detail::art::svg
