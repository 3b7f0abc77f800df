#include "render/list/body_painter.hpp"

#include <algorithm>

#include "core/spans.hpp"
#include "render/list/list_access.hpp"
#include "shape/outline_access.hpp"
#include "shape/path/frame_outline.hpp"
#include "shape/path/path_access.hpp"

namespace anima::detail {
namespace {

std::span<const PaintUse> uses_of(const FigureDef& figure, int part) {
  return spans::equal_range(figure.paint_uses, part, {}, &PaintUse::part);
}

void load(const Fill& fill, InkNumbers& numbers) {
  for (std::size_t point = 0; point < 3; ++point) numbers.set_point(point, {});
  numbers.stops = fill.count;
  for (std::size_t i = 0; i < numbers.stops; ++i) {
    numbers.offset(i) = 0;
    numbers.set_color(i, fill.colors[i]);
  }
}

void load(const InkDef& ink, InkNumbers& numbers) {
  numbers.set_point(0, ink.from);
  numbers.set_point(1, ink.to);
  numbers.set_point(2, ink.focus.value_or(ink.from));
  numbers.stops = ink.stops.size();
  for (std::size_t i = 0; i < numbers.stops; ++i) {
    numbers.offset(i) = ink.stops[i].offset;
    numbers.set_color(i, ink.stops[i].color);
  }
}

}  // namespace

BodyPainter::BodyPainter(const FigurePainter& painter, LookReader& reader, BodyScratch& room)
    : painter_(painter),
      reader_(reader),
      figure_(reader.figure()),
      room_(room),
      repainted_(reader.is_repainted()) {
  room.shifts.resize(reader.moves(look_bit(Channel::paint)) ? figure_.def->paints.size() : 0);
  for (std::size_t paint = 0; PaintShift & shift : room.shifts) shift = reader.paint_shift(paint++);
}

std::optional<Color> BodyPainter::glow() {
  if (!figure_.def->glow || !repainted_) return figure_.def->glow;
  InkNumbers numbers;
  load(Fill{*figure_.def->glow}, numbers);
  Gradient kind{};
  reader_.repaint(uses_of(*figure_.def, -1), room_.shifts, numbers, kind);
  return numbers.color(0);
}

void BodyPainter::paint(std::size_t body, const Affine& matrix, float opacity) {
  const Body& own = figure_.bodies[body];
  const LookDef* look = look_of(*figure_.def, own.part);
  const Posed posed = pose(own.part, look);
  DrawStyle style{
      .matrix = painter_.view() * matrix, .opacity = opacity, .index = painter_.index_of(own.part)};
  if (look == nullptr) {
    set_plain_ink(own.part, *own.fill, style);
    return add_fill(body, look, posed, style);
  }
  if (!look->group) style.blend = look->blend;
  if (look->is_filled()) {
    set_ink(own.part, Channel::fill, look->fill, style);
    add_fill(body, look, posed, style);
  }
  if (!look->is_stroked()) return;
  set_ink(own.part, Channel::stroke, look->stroke, style);
  if (built_with_masks && !look->stroke.placed && style.fill.count > 1) {
    pin_to_shape(posed.text != nullptr ? *posed.text : *own.outline, *look, posed, style);
  }
  add_stroke(body, posed, style);
}

void BodyPainter::paint_area(std::size_t body, const Affine& matrix) {
  const int part = figure_.bodies[body].part;
  const LookDef* look = look_of(*figure_.def, part);
  const Posed posed = pose(part, look);
  const DrawStyle style{.matrix = painter_.view() * matrix, .index = painter_.index_of(part)};
  if (look == nullptr || look->is_filled()) add_fill(body, look, posed, style);
  if (look != nullptr && look->is_stroked()) add_stroke(body, posed, style);
}

BodyPainter::Posed BodyPainter::pose(int part, const LookDef* look) {
  Posed posed{.text = reader_.text_of(part)};
  if (look == nullptr || look->shape < 0) return posed;
  posed.shape = reader_.shape(part, *look);
  if (posed.text != nullptr) return posed;
  posed.morphed = reader_.morph(part, *look, posed.shape, [&] {
    const std::span<const Vec2> rest = figure_.def->looks->shapes[look->shape].path.points();
    room_.points.assign(rest.begin(), rest.end());
    return std::span{room_.points};
  });
  return posed;
}

Affine BodyPainter::stretch_of(int part) {
  const LookDef* look = look_of(*figure_.def, part);
  return look == nullptr ? Affine{} : stretch_of(*look, pose(part, look));
}

Affine BodyPainter::stretch_of(const LookDef& look, const Posed& posed) const {
  if (posed.morphed.empty()) return {};
  const Bounds from = hull_of(figure_.def->looks->shapes[look.shape].path.points());
  const Bounds to = hull_of(posed.morphed);
  const auto ratio = [&](float Vec2::* axis) {
    const float size = from.max.*axis - from.min.*axis;
    return size > 0 ? (to.max.*axis - to.min.*axis) / size : 1;
  };
  return Affine::translate((to.min + to.max) / 2) *
         Affine::scale(ratio(&Vec2::x), ratio(&Vec2::y)) *
         Affine::translate((from.min + from.max) / -2);
}

void BodyPainter::add_fill(std::size_t body, const LookDef* look, const Posed& posed,
                           const DrawStyle& style) {
  DrawList& list = painter_.list();
  if (posed.text != nullptr) {
    // The game may set another text before the list is drawn.
    return list.add_fill(*ListAccess::keep(list, OutlineAccess::data(*posed.text)), style);
  }
  const Outline* outline = figure_.bodies[body].outline;
  const Path* path = nullptr;
  if constexpr (built_with_morphs) {
    if (look != nullptr && look->shape >= 0 &&
        !figure_.def->looks->shapes[look->shape].targets.empty()) {
      path = figure_.looks->edges[body].path;
    }
    if (path != nullptr && !posed.morphed.empty()) {
      return list.add_fill(PathAccess::borrow({posed.morphed, path->contour_ends()}), style,
                           outline->rule());
    }
  }
  ListAccess::add_made(list, outline, path, nullptr, style);
}

void BodyPainter::add_stroke(std::size_t body, const Posed& posed, const DrawStyle& style) {
  if constexpr (built_with_strokes) {
    const LookData::Edge& edge = figure_.looks->edges[body];
    const Stroke& stroke = posed.shape.stroke;
    PathData path = PathAccess::data(*edge.path);
    if (posed.text != nullptr) {
      const OutlineData& text = OutlineAccess::data(*posed.text);
      path = {text.curves, text.curve_ends};
    } else if (!posed.morphed.empty()) {
      path.points = posed.morphed;
    } else if (!posed.shape.restroked) {
      return ListAccess::add_made(painter_.list(), edge.stroke, edge.path, &stroke, style);
    }
    painter_.list().add_stroke(PathAccess::borrow(path), stroke, style);
  }
}

void BodyPainter::set_plain_ink(int part, const Fill& fill, DrawStyle& style) {
  if (!repainted_ && !reader_.moves(ink_channels(Channel::fill))) {
    style.fill = fill;
    return painter_.apply_tint(style.fill);
  }
  InkNumbers numbers;
  load(fill, numbers);
  Gradient kind = fill.gradient;
  if (repainted_) reader_.repaint(uses_of(*figure_.def, part), room_.shifts, numbers, kind);
  reader_.move_ink(part, Channel::fill, numbers);
  set_ink(numbers, kind, nullptr, style);
}

void BodyPainter::set_ink(int part, Channel which, const InkDef& ink, DrawStyle& style) {
  InkNumbers numbers;
  load(ink, numbers);
  Gradient kind = ink.kind;
  if (repainted_) reader_.repaint(ink.paint_uses, room_.shifts, numbers, kind);
  reader_.move_ink(part, which, numbers);
  set_ink(numbers, ink.placed ? ink.kind : kind, ink.placed ? &ink : nullptr, style);
}

void BodyPainter::set_ink(InkNumbers& numbers, Gradient kind, const InkDef* placed,
                          DrawStyle& style) {
  style.fill = {};
  style.gradient = {};
  if (placed == nullptr) {
    style.fill.count = static_cast<std::uint8_t>(numbers.stops);
    if (numbers.stops > 1) style.fill.gradient = kind;
    for (std::size_t i = 0; i < numbers.stops; ++i) {
      style.fill.colors[i] = painter_.tinted(numbers.color(i));
    }
    return;
  }
  for (std::size_t i = 0; i < numbers.stops; ++i) {
    room_.stops[i] = {numbers.offset(i), painter_.tinted(numbers.color(i))};
  }
  style.gradient = {kind,
                    numbers.point(0),
                    numbers.point(1),
                    std::nullopt,
                    std::span{room_.stops}.first(numbers.stops),
                    placed->transform};
  if (placed->focus) style.gradient.focus = numbers.point(2);
}

/// A `Fill` spans the outline that it paints, and that of a stroke changes with its trim and its
/// dashes. So a stroke's is placed across the whole shape, and half a width beyond.
void BodyPainter::pin_to_shape(const Outline& outline, const LookDef& look, const Posed& posed,
                               DrawStyle& style) {
  const Fill& fill = style.fill;
  for (std::size_t i = 0; i < fill.count; ++i) {
    room_.stops[i] = {even_offset(i, fill.count), fill.colors[i]};
  }
  const float margin = posed.shape.stroke.width / 2;
  const Affine stretch = stretch_of(look, posed);
  const Bounds rest = outline.bounds();
  style.gradient = {.kind = fill.gradient, .stops = std::span{room_.stops}.first(fill.count)};
  if (fill.gradient == Gradient::linear) {
    style.gradient.from = {0, (stretch * rest.max).y + margin};
    style.gradient.to = {0, (stretch * rest.min).y - margin};
  } else {
    const float radius = OutlineAccess::data(outline).radius * std::max(stretch.a, stretch.d);
    style.gradient.to = {radius + margin, 0};
  }
}

}  // namespace anima::detail
