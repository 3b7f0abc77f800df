// Cairo's image backend, with one context, and patterns that are made once.

#include <cairo.h>

#include <memory>
#include <utility>
#include <vector>

#include "rivals.hpp"
#include "shape/outline_access.hpp"

namespace anima::bench {
namespace {

struct Shape {
  const Outline* outline;
  cairo_matrix_t matrix;
  std::shared_ptr<cairo_pattern_t> pattern;
};

cairo_pattern_t* pattern_of(const DrawItem& item) {
  const Fill& fill = item.fill;
  if (fill.count == 1) {
    const Color& c = fill.colors[0];
    return cairo_pattern_create_rgba(c.r, c.g, c.b, c.a * item.opacity);
  }
  const detail::OutlineData& outline = detail::OutlineAccess::data(*item.outline);
  cairo_pattern_t* pattern =
      fill.gradient == Gradient::radial
          ? cairo_pattern_create_radial(0, 0, 0, 0, 0, outline.radius)
          : cairo_pattern_create_linear(0, outline.bounds.max.y, 0, outline.bounds.min.y);
  for (int i = 0; i < fill.count; ++i) {
    const Color& c = fill.colors[i];
    const double offset = i / (fill.count - 1.0);
    cairo_pattern_add_color_stop_rgba(pattern, offset, c.r, c.g, c.b, c.a * item.opacity);
  }
  return pattern;
}

std::shared_ptr<cairo_t> context_on(const Surface& surface) {
  cairo_surface_t* image = cairo_image_surface_create_for_data(
      reinterpret_cast<unsigned char*>(surface.pixels), CAIRO_FORMAT_ARGB32, surface.width,
      surface.height, surface.width * 4);
  std::shared_ptr<cairo_t> cairo(cairo_create(image), cairo_destroy);
  cairo_surface_destroy(image);
  return cairo;
}

void add_curve(cairo_t* cairo, const detail::Cubic& c) {
  cairo_curve_to(cairo, c.leave.x, c.leave.y, c.arrive.x, c.arrive.y, c.end.x, c.end.y);
}

void draw(cairo_t* cairo, const Shape& shape, Edge edge) {
  cairo_set_matrix(cairo, &shape.matrix);
  trace(
      *shape.outline, edge, [&](Vec2 p) { cairo_move_to(cairo, p.x, p.y); },
      [&](Vec2 p) { cairo_line_to(cairo, p.x, p.y); },
      [&](const detail::Cubic& c) { add_curve(cairo, c); });
  cairo_set_source(cairo, shape.pattern.get());
  const bool odd = shape.outline->rule() == FillRule::evenodd;
  cairo_set_fill_rule(cairo, odd ? CAIRO_FILL_RULE_EVEN_ODD : CAIRO_FILL_RULE_WINDING);
  cairo_fill(cairo);
}

}  // namespace

std::function<void()> with_cairo(const DrawList& list, const Surface& surface, Edge edge) {
  std::vector<Shape> shapes;
  for (const DrawItem& item : list.items()) {
    const Affine& m = item.matrix;
    // A collapsed matrix would put the context in error for good.
    if (m.a * m.d == m.b * m.c) continue;
    shapes.push_back(
        {item.outline, {m.a, m.b, m.c, m.d, m.e, m.f}, {pattern_of(item), cairo_pattern_destroy}});
  }
  const std::shared_ptr<cairo_t> cairo = context_on(surface);
  return [shapes = std::move(shapes), cairo, edge] {
    for (const Shape& shape : shapes) draw(cairo.get(), shape, edge);
    cairo_surface_flush(cairo_get_target(cairo.get()));
  };
}

std::function<void()> stroke_with_cairo(const DrawList& list, const Surface& surface, Edge) {
  std::vector<std::pair<Path, Shape>> shapes;
  for (const DrawStep& step : list.steps()) {
    const DrawItem& item = list.items()[step.item];
    const Affine& m = item.matrix;
    shapes.emplace_back(
        cut_path(step),
        Shape{nullptr, {m.a, m.b, m.c, m.d, m.e, m.f}, {pattern_of(item), cairo_pattern_destroy}});
  }
  const std::shared_ptr<cairo_t> context = context_on(surface);
  cairo_set_line_width(context.get(), list.steps().front().stroke->width);
  cairo_set_line_cap(context.get(), CAIRO_LINE_CAP_ROUND);
  cairo_set_line_join(context.get(), CAIRO_LINE_JOIN_ROUND);
  return [shapes = std::move(shapes), context] {
    cairo_t* const cairo = context.get();
    for (const auto& [path, shape] : shapes) {
      cairo_set_matrix(cairo, &shape.matrix);
      trace(
          {path.points(), path.contour_ends()}, [&](Vec2 p) { cairo_move_to(cairo, p.x, p.y); },
          [&](Vec2 p) { cairo_line_to(cairo, p.x, p.y); },
          [&](const detail::Cubic& c) { add_curve(cairo, c); }, [&] { cairo_close_path(cairo); });
      cairo_set_source(cairo, shape.pattern.get());
      cairo_stroke(cairo);
    }
    cairo_surface_flush(cairo_get_target(cairo));
  };
}

}  // namespace anima::bench
