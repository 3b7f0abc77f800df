// Qt's raster engine on its fastest format, with one painter, and paths and brushes that are made
// once.

#include <QImage>
#include <QPainter>
#include <QPainterPath>
#include <map>
#include <vector>

#include "rivals.hpp"
#include "shape/outline_access.hpp"

namespace anima::bench {
namespace {

struct Shape {
  QPainterPath path;
  QTransform matrix;
  QBrush brush;
  float opacity;
};

QImage image_of(const Surface& surface) {
  return {reinterpret_cast<uchar*>(surface.pixels), surface.width, surface.height,
          QImage::Format_ARGB32_Premultiplied};
}

void add_curve(QPainterPath& path, const detail::Cubic& c) {
  path.cubicTo(c.leave.x, c.leave.y, c.arrive.x, c.arrive.y, c.end.x, c.end.y);
}

QPainterPath path_of(const Outline& outline, Edge edge) {
  QPainterPath path;
  path.setFillRule(outline.rule() == FillRule::evenodd ? Qt::OddEvenFill : Qt::WindingFill);
  trace(
      outline, edge, [&](Vec2 p) { path.moveTo(p.x, p.y); }, [&](Vec2 p) { path.lineTo(p.x, p.y); },
      [&](const detail::Cubic& c) { add_curve(path, c); });
  return path;
}

QColor color_of(const Color& c) { return QColor::fromRgbF(c.r, c.g, c.b, c.a); }

QBrush with_stops(QGradient gradient, const Fill& fill) {
  gradient.setInterpolationMode(QGradient::ComponentInterpolation);
  for (int i = 0; i < fill.count; ++i) {
    gradient.setColorAt(i / (fill.count - 1.0), color_of(fill.colors[i]));
  }
  return gradient;
}

QBrush brush_of(const DrawItem& item) {
  const Fill& fill = item.fill;
  if (fill.count == 1) return color_of(fill.colors[0]);
  const detail::OutlineData& outline = detail::OutlineAccess::data(*item.outline);
  if (fill.gradient == Gradient::radial) {
    return with_stops(QRadialGradient(0, 0, outline.radius), fill);
  }
  return with_stops(QLinearGradient(0, outline.bounds.max.y, 0, outline.bounds.min.y), fill);
}

}  // namespace

std::function<void()> with_qt(const DrawList& list, const Surface& surface, Edge edge) {
  std::map<const Outline*, QPainterPath> paths;
  std::vector<Shape> shapes;
  for (const DrawItem& item : list.items()) {
    const auto [known, added] = paths.try_emplace(item.outline);
    if (added) known->second = path_of(*item.outline, edge);
    const Affine& m = item.matrix;
    shapes.push_back({known->second, {m.a, m.b, m.c, m.d, m.e, m.f}, brush_of(item), item.opacity});
  }
  return [shapes = std::move(shapes), surface] {
    QImage image = image_of(surface);
    QPainter painter(&image);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    for (const Shape& shape : shapes) {
      painter.setTransform(shape.matrix);
      painter.setOpacity(shape.opacity);
      painter.fillPath(shape.path, shape.brush);
    }
  };
}

std::function<void()> stroke_with_qt(const DrawList& list, const Surface& surface, Edge) {
  struct Line {
    QPainterPath path;
    QTransform matrix;
    QPen pen;
  };
  std::vector<Line> lines;
  for (const DrawStep& step : list.steps()) {
    const DrawItem& item = list.items()[step.item];
    const Path cut = cut_path(step);
    QPainterPath path;
    trace(
        {cut.points(), cut.contour_ends()}, [&](Vec2 p) { path.moveTo(p.x, p.y); },
        [&](Vec2 p) { path.lineTo(p.x, p.y); }, [&](const detail::Cubic& c) { add_curve(path, c); },
        [&] { path.closeSubpath(); });
    const Affine& m = item.matrix;
    lines.push_back(
        {path,
         {m.a, m.b, m.c, m.d, m.e, m.f},
         {brush_of(item), step.stroke->width, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin}});
  }
  return [lines = std::move(lines), surface] {
    QImage image = image_of(surface);
    QPainter painter(&image);
    painter.setRenderHint(QPainter::Antialiasing);
    for (const Line& line : lines) {
      painter.setTransform(line.matrix);
      painter.strokePath(line.path, line.pen);
    }
  };
}

}  // namespace anima::bench
