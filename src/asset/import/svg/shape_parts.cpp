#include "asset/import/svg/shape_parts.hpp"

#include <algorithm>

#include "asset/import/tree/stops.hpp"
#include "library/schema/limits.hpp"

namespace anima::detail::art::svg {
namespace {

/// `stroke_scale` is from user units to those in which the part gives its stroke's width.
/// False if it has neither a fill nor a stroke.
bool paint(Part& part, const Canvas& canvas, const Siting& siting, float stroke_scale) {
  const Style& style = canvas.style;
  float margin = 0;
  if (siting.clips) {
    part.fill = mask_white;
  } else {
    part.fill = paint_of(canvas, true);
    Stroke stroke = style.stroke_at(stroke_scale);
    if (stroke.dash.size() > max_dash_lengths) {
      canvas.leave_out("the ends of very long dash patterns");
      stroke.dash.resize(max_dash_lengths);
    }
    std::optional<Paint> ink = paint_of(canvas, false);
    if (ink && stroke.width > 0) {
      margin = static_cast<float>(stroke.width) / stroke_scale / 2;
      stroke.paint = *std::move(ink);
      part.stroke = std::move(stroke);
    }
  }
  part.extent = part.extent.grown(margin * mean_scale(canvas.to_part));
  return part.fill || part.stroke;
}

/// For a shape about its own origin, which lies at `origin` in user units. Gives the size of a user
/// unit in the part's own.
float centre_on(Vec2 origin, const Siting& siting, Part& part, Canvas& canvas) {
  const Affine to_figure = view_of(siting.page) * siting.to_page;
  const float scale = mean_scale(to_figure);
  canvas.to_part = Affine::scale(scale) * Affine::translate(-origin);
  part.transform = Transform::of(to_figure * canvas.to_part.inverse());
  part.extent = canvas.bounds.under(canvas.to_part);
  return scale;
}

}  // namespace

Part part_of(const Geometry& geometry, const Siting& siting, Canvas canvas) {
  const Style& style = canvas.style;
  canvas.bounds = box_of(geometry.contours);
  canvas.outline = geometry.contours;
  const bool is_stroked = !siting.clips && style.stroke != "none";
  const bool is_even = keeps_circles(siting.to_page);
  Part part;
  // Dashes start at another point of a built-in shape.
  if (geometry.plain.index() != 0 && is_even && !siting.only_paths &&
      !(is_stroked && !style.stroke_at(1).dash.empty())) {
    const float scale = centre_on(canvas.bounds.centre(), siting, part, canvas);
    if (const auto* box = std::get_if<BoxShape>(&geometry.plain)) {
      part.shape = BoxShape{box->width * scale, box->height * scale, box->corner * scale};
      part.fills_extent = box->corner == 0;
    } else {
      part.shape = OrbShape{std::get<OrbShape>(geometry.plain).radius * scale};
    }
    return paint(part, canvas, siting, scale) ? part : Part{};
  }
  const Affine view = view_of(siting.page);
  Affine to_data = siting.to_page;
  if (is_stroked && !is_even) {
    const Vec2 centre = canvas.bounds.centre();
    to_data = Affine::translate(siting.to_page * centre) *
              Affine::scale(mean_scale(siting.to_page)) * Affine::translate(-centre);
    part.transform = Transform::of(view * siting.to_page * (view * to_data).inverse(),
                                   view * (siting.to_page * centre));
  }
  Contours contours = geometry.contours;
  transform(contours, to_data);
  canvas.to_part = view * to_data;
  part.extent = box_of(contours).under(view);
  part.fills_extent = is_upright_rectangle(contours);
  const std::string data = path_data(contours, decimals_on(siting.page));
  const bool as_written =
      to_data == Affine{} && !geometry.data.empty() && geometry.data.size() <= data.size();
  part.shape =
      PathShape{.data = as_written ? geometry.data : data,
                .even_odd = (siting.clips ? style.clip_rule : style.fill_rule) == "evenodd"};
  return paint(part, canvas, siting, mean_scale(to_data)) ? part : Part{};
}

std::vector<Part> coats_of(Part shape, std::string_view paint_order) {
  std::vector<Part> coats;
  const auto* ramp = shape.fill ? std::get_if<PlacedRamp>(&*shape.fill) : nullptr;
  const bool stroke_first =
      shape.fill && shape.stroke && paint_order.find("stroke") < paint_order.find("fill");
  if (!stroke_first && (ramp == nullptr || ramp->stops.size() <= max_stops))
    return {std::move(shape)};
  const std::vector<Paint> fills = ramp != nullptr ? bands_of(*ramp) : std::vector{*shape.fill};
  shape.fill.reset();
  for (const Paint& fill : fills) {
    Part& coat = coats.emplace_back(shape);
    coat.name = "fill";
    coat.fill = fill;
    coat.stroke.reset();
  }
  shape.name = "stroke";
  if (shape.stroke) coats.insert(stroke_first ? coats.begin() : coats.end(), std::move(shape));
  return coats;
}

Part part_of(const TextLine& line, const Siting& siting, Canvas canvas) {
  canvas.bounds = line.bounds();
  Part part;
  const float scale = centre_on(line.origin, siting, part, canvas);
  TextShape shape = line.shape();
  shape.size *= scale;
  part.shape = std::move(shape);
  return paint(part, canvas, siting, scale) ? part : Part{};
}

}  // namespace anima::detail::art::svg
