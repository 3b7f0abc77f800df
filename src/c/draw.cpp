// Filling the context's draw list.

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>

#include "c/names.hpp"
#include "c/structs.hpp"
#include "render/list/traversal.hpp"
#include "shape/outline_access.hpp"

using namespace anima;
using namespace anima::c;

void anima::c::clear_list(Context* cx) {
  cx->list.clear();
  cx->lenders.clear();
}

namespace {

bool read_gradient(Context* cx, const anima_gradient* given, PlacedGradient& gradient) {
  anima_gradient g;
  if (!read(cx, given, anima_gradient_init, g)) return false;
  if (!cx->known(g.kind, ANIMA_GRADIENT_RADIAL, "kind")) return false;
  if (g.stop_count < 1 || g.stop_count > 64) return cx->fail("a gradient has from 1 to 64 stops");
  if (!cx->given(g.stops, "stops")) return false;
  cx->stops.clear();
  for (const anima_gradient_stop& stop : std::span{g.stops, std::size_t(g.stop_count)}) {
    cx->stops.push_back({stop.offset, color_of(stop.color)});
  }
  gradient = {static_cast<Gradient>(g.kind),
              vec2_of(g.from),
              vec2_of(g.to),
              {},
              cx->stops,
              affine_of(g.matrix)};
  if (g.has_focus != 0) gradient.focus = vec2_of(g.focus);
  return true;
}

struct Style {
  DrawStyle style;
  FillRule rule;
};

std::optional<Style> style_of(Context* cx, const anima_draw_style* given) {
  anima_draw_style s;
  if (!read(cx, given, anima_draw_style_init, s) ||
      !cx->known(s.blend, ANIMA_BLEND_SCREEN, "blend") ||
      !cx->known(s.fill_rule, ANIMA_FILL_RULE_EVENODD, "fill rule")) {
    return std::nullopt;
  }
  DrawStyle style{.matrix = affine_of(s.matrix),
                  .fill = color_of(s.color),
                  .opacity = s.opacity,
                  .blend = static_cast<BlendMode>(s.blend)};
  if (s.gradient != nullptr && !read_gradient(cx, s.gradient, style.gradient)) return std::nullopt;
  return Style{style, static_cast<FillRule>(s.fill_rule)};
}

/// Gives `body(font, style, colour)`.
template <class Body>
anima_bool with_text(Context* cx, anima_library library, const char* font, const char* text,
                     const anima_text_style* style, Body body) {
  return with<LibraryObject>(cx, library.id, [&](const LibraryObject& object) {
    const Font found = find_font(cx, object, font);
    anima_text_style s;
    return found && cx->given(text, "text") && read(cx, style, anima_text_style_init, s) &&
           cx->known(s.align, ANIMA_ALIGN_RIGHT, "align") &&
           cx->finite({s.text_size, s.width, s.spacing, s.line_height}) &&
           body(found,
                TextStyle{s.text_size, static_cast<TextAlign>(s.align), s.width, s.spacing,
                          s.line_height},
                color_of(s.color));
  });
}

template <class Body>
anima_bool with_list(Context* cx, Body body) {
  return guarded<anima_bool>(cx, [&] {
    body(cx->list);
    return true;
  });
}

}  // namespace

anima_bool anima_draw(anima_context* cx, anima_animator animator,
                      const anima_placement* placement) {
  return with<AnimatorObject>(cx, animator.id, [&](const AnimatorObject& object) {
    const std::optional<Placement> place = placement_of(cx, placement);
    if (!place) return false;
    hold(cx->lenders, object.library);
    for (const std::shared_ptr<Object>& lender : object.lenders) hold(cx->lenders, lender);
    cx->list.add(object.animator, *place);
    return true;
  });
}

anima_bool anima_draw_fill(anima_context* cx, anima_path path, const anima_draw_style* style) {
  return with<PathObject>(cx, path.id, [&](const PathObject& object) {
    const std::optional<Style> how = style_of(cx, style);
    if (how) cx->list.add_fill(object.path, how->style, how->rule);
    return how.has_value();
  });
}

anima_bool anima_draw_stroke(anima_context* cx, anima_path path, const anima_stroke* stroke,
                             const anima_draw_style* style) {
  return with<PathObject>(cx, path.id, [&](const PathObject& object) {
    const std::optional<Stroke> line = stroke_of(cx, stroke);
    const std::optional<Style> how = line ? style_of(cx, style) : std::nullopt;
    if (how) cx->list.add_stroke(object.path, *line, how->style);
    return how.has_value();
  });
}

anima_bool anima_draw_text(anima_context* cx, anima_library library, const char* font,
                           const char* text, const anima_text_style* style,
                           const anima_placement* placement) {
  return with_text(cx, library, font, text, style, [&](Font f, const TextStyle& s, Color color) {
    const std::optional<Placement> place = placement_of(cx, placement);
    if (!place) return false;
    hold(cx->lenders, cx->share<LibraryObject>(library.id));
    cx->list.add_text(f, text, s, color, *place);
    return true;
  });
}

anima_bool anima_measure_text(anima_context* cx, anima_library library, const char* font,
                              const char* text, const anima_text_style* style,
                              anima_bounds* bounds) {
  return with_text(cx, library, font, text, style, [&](Font f, const TextStyle& s, Color) {
    return put(cx, bounds, "bounds", f.measure(text, s));
  });
}

anima_bool anima_begin_mask(anima_context* cx) {
  return with_list(cx, [](DrawList& list) { list.begin_mask(); });
}

anima_bool anima_push_mask(anima_context* cx, anima_bool invert) {
  return with_list(cx, [&](DrawList& list) { list.push_mask(invert != 0); });
}

anima_bool anima_push_group(anima_context* cx, float opacity, int32_t blend) {
  return guarded<anima_bool>(cx, [&] {
    if (!cx->finite({opacity}) || !cx->known(blend, ANIMA_BLEND_SCREEN, "blend")) return false;
    cx->list.push_group(opacity, static_cast<BlendMode>(blend));
    return true;
  });
}

anima_bool anima_pop(anima_context* cx) {
  return with_list(cx, [](DrawList& list) { list.pop(); });
}

anima_bool anima_list_bounds(anima_context* cx, anima_bounds* bounds) {
  return guarded<anima_bool>(cx, [&] {
    constexpr float far = std::numeric_limits<float>::infinity();
    Bounds all{{far, far}, {-far, -far}};
    detail::for_each_painted(cx->list, [&](const DrawItem& item) {
      // The curves bulge a little beyond the polygon's corners.
      const Affine& m = item.matrix;
      const float error = detail::OutlineAccess::data(*item.outline).error;
      const Vec2 slack = Vec2{length({m.a, m.c}), length({m.b, m.d})} * error;
      for (const Vec2 point : item.outline->points()) {
        const Vec2 low = m * point - slack;
        const Vec2 high = m * point + slack;
        all = {{std::min(all.min.x, low.x), std::min(all.min.y, low.y)},
               {std::max(all.max.x, high.x), std::max(all.max.y, high.y)}};
      }
    });
    return put(cx, bounds, "bounds", all.min.x <= all.max.x ? all : Bounds{});
  });
}

anima_bool anima_list_clear(anima_context* cx) {
  return with_list(cx, [&](const DrawList&) { clear_list(cx); });
}
