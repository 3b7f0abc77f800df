// Blend2D with its JIT, on the calling thread, with one context, and paths and gradients that are
// made once.

#ifdef ANIMA_HAS_BLEND2D

#include <blend2d/blend2d.h>

#include <algorithm>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "measure.hpp"
#include "rivals.hpp"

namespace anima::bench {
namespace {

struct Shape {
  BLPath path;
  BLMatrix2D matrix;
  BLFillRule rule;
  /// With the item's opacity, for a shape that has no gradient.
  BLRgba32 color;
  std::optional<BLGradient> gradient;
  double opacity;
};

void add_curve(BLPath& path, const detail::Cubic& c) {
  path.cubic_to(c.leave.x, c.leave.y, c.arrive.x, c.arrive.y, c.end.x, c.end.y);
}

BLPath path_of(const Outline& outline, Edge edge) {
  BLPath path;
  trace(
      outline, edge, [&](Vec2 p) { path.move_to(p.x, p.y); },
      [&](Vec2 p) { path.line_to(p.x, p.y); }, [&](const detail::Cubic& c) { add_curve(path, c); });
  return path;
}

BLRgba32 color_of(const Color& c, float opacity = 1) {
  return BLRgba(c.r, c.g, c.b, c.a * opacity).to_rgba32();
}

std::optional<BLGradient> gradient_of(const DrawItem& item) {
  const Fill& fill = item.fill;
  if (fill.count == 1) return std::nullopt;
  const detail::OutlineData& outline = detail::OutlineAccess::data(*item.outline);
  // Blend2D draws a radial gradient of a fraction of a unit wrongly, so a large one is scaled down.
  constexpr double radius = 100;
  const bool radial = fill.gradient == Gradient::radial;
  BLGradient gradient =
      radial ? BLGradient(BLRadialGradientValues(0, 0, 0, 0, radius))
             : BLGradient(BLLinearGradientValues(0, outline.bounds.max.y, 0, outline.bounds.min.y));
  if (radial) gradient.scale(outline.radius / radius);
  for (int i = 0; i < fill.count; ++i) {
    gradient.add_stop(i / (fill.count - 1.0), color_of(fill.colors[i]));
  }
  return gradient;
}

/// Equal gradients are shared, so that Blend2D keeps one table of colours for them.
void share(BLGradient& gradient, std::vector<BLGradient>& known) {
  const auto same = std::find(known.begin(), known.end(), gradient);
  if (same == known.end()) {
    known.push_back(gradient);
  } else {
    gradient = *same;
  }
}

struct Target {
  explicit Target(const Surface& surface) {
    image.create_from_data(surface.width, surface.height, BL_FORMAT_PRGB32, surface.pixels,
                           surface.width * 4);
    require(context.begin(image) == BL_SUCCESS, "Blend2D starts");
  }

  BLImage image;
  BLContext context;
};

void draw(BLContext& context, const Shape& shape) {
  context.set_transform(shape.matrix);
  context.set_fill_rule(shape.rule);
  const double alpha = shape.gradient ? shape.opacity : 1;
  if (context.global_alpha() != alpha) context.set_global_alpha(alpha);
  if (shape.gradient) {
    context.fill_path(shape.path, *shape.gradient);
  } else {
    context.fill_path(shape.path, shape.color);
  }
}

}  // namespace

std::function<void()> with_blend2d(const DrawList& list, const Surface& surface, Edge edge) {
  std::map<const Outline*, BLPath> paths;
  std::vector<BLGradient> gradients;
  std::vector<Shape> shapes;
  for (const DrawItem& item : list.items()) {
    const auto [known, added] = paths.try_emplace(item.outline);
    if (added) known->second = path_of(*item.outline, edge);
    const Affine& m = item.matrix;
    const bool odd = item.outline->rule() == FillRule::evenodd;
    shapes.push_back({known->second, BLMatrix2D(m.a, m.b, m.c, m.d, m.e, m.f),
                      odd ? BL_FILL_RULE_EVEN_ODD : BL_FILL_RULE_NON_ZERO,
                      color_of(item.fill.colors[0], item.opacity), gradient_of(item),
                      item.opacity});
    if (auto& gradient = shapes.back().gradient) share(*gradient, gradients);
  }
  const auto target = std::make_shared<Target>(surface);
  return [shapes = std::move(shapes), target] {
    for (const Shape& shape : shapes) draw(target->context, shape);
    target->context.flush(BL_CONTEXT_FLUSH_SYNC);
  };
}

std::function<void()> stroke_with_blend2d(const DrawList& list, const Surface& surface, Edge) {
  std::vector<Shape> shapes;
  for (const DrawStep& step : list.steps()) {
    const DrawItem& item = list.items()[step.item];
    const Path cut = cut_path(step);
    BLPath path;
    trace(
        {cut.points(), cut.contour_ends()}, [&](Vec2 p) { path.move_to(p.x, p.y); },
        [&](Vec2 p) { path.line_to(p.x, p.y); },
        [&](const detail::Cubic& c) { add_curve(path, c); }, [&] { path.close(); });
    const Affine& m = item.matrix;
    shapes.push_back({path, BLMatrix2D(m.a, m.b, m.c, m.d, m.e, m.f), BL_FILL_RULE_NON_ZERO,
                      color_of(item.fill.colors[0]), std::nullopt, 1});
  }
  const auto target = std::make_shared<Target>(surface);
  target->context.set_stroke_width(list.steps().front().stroke->width);
  target->context.set_stroke_caps(BL_STROKE_CAP_ROUND);
  target->context.set_stroke_join(BL_STROKE_JOIN_ROUND);
  return [shapes = std::move(shapes), target] {
    for (const Shape& shape : shapes) {
      target->context.set_transform(shape.matrix);
      target->context.stroke_path(shape.path, shape.color);
    }
    target->context.flush(BL_CONTEXT_FLUSH_SYNC);
  };
}

}  // namespace anima::bench

#endif
