// What a game sets on an animator's parts, paints and constraints, and reads of its pose.

#include <optional>

#include "c/names.hpp"
#include "c/structs.hpp"
#include "core/text.hpp"

using namespace anima;
using namespace anima::c;

namespace {

/// Gives `body(animator, the part's number)`.
template <class Result = anima_bool, class Body>
Result with_part(Context* cx, anima_animator animator, const char* name, Body body) {
  return with<AnimatorObject, Result>(cx, animator.id, [&](AnimatorObject& object) -> Result {
    const int part = find_part(cx, object, name);
    if (part < 0) return {};
    return body(object.animator, part);
  });
}

anima_bool point_part(Context* cx, anima_animator animator, const char* name,
                      bool (Animator::*call)(int, Vec2), Vec2 point) {
  return with_part(cx, animator, name, [&](Animator& driven, int part) {
    return cx->finite({point.x, point.y}) && (driven.*call)(part, point);
  });
}

anima_bool move_in_world(Context* cx, anima_animator animator,
                         bool (Animator::*call)(const Placement&),
                         const anima_placement* placement) {
  return with<AnimatorObject>(cx, animator.id, [&](AnimatorObject& object) {
    const std::optional<Placement> place = placement_of(cx, placement);
    return place && (object.animator.*call)(*place);
  });
}

Failure fail_text(Context* cx, const char* part) {
  return cx->fail({"the text of part ", detail::in_quotes(part),
                   " cannot be set: it needs the `text` shape, with a [[font]] or a `capacity`"});
}

}  // namespace

anima_bool anima_adjust(anima_context* cx, anima_animator animator, const char* part,
                        const anima_channels* by) {
  return with_part(cx, animator, part, [&](Animator& driven, int index) {
    anima_channels c;
    return read(cx, by, anima_channels_init, c) &&
           cx->finite({c.x, c.y, c.rotation, c.squash, c.scale, c.opacity}) &&
           driven.adjust(index, {c.x, c.y, c.rotation, c.squash, c.scale, c.opacity});
  });
}

anima_bool anima_place(anima_context* cx, anima_animator animator, const char* part, float x,
                       float y) {
  return point_part(cx, animator, part, &Animator::place, {x, y});
}

anima_bool anima_aim(anima_context* cx, anima_animator animator, const char* part, float x,
                     float y) {
  return point_part(cx, animator, part, &Animator::aim, {x, y});
}

anima_bool anima_show(anima_context* cx, anima_animator animator, const char* part, anima_bool on) {
  return with_part(cx, animator, part,
                   [&](Animator& driven, int index) { return driven.show(index, on != 0); });
}

anima_bool anima_clear(anima_context* cx, anima_animator animator, const char* part) {
  return with_part(cx, animator, part,
                   [](Animator& driven, int index) { return driven.clear(index); });
}

anima_bool anima_set_weight(anima_context* cx, anima_animator animator, const char* constraint,
                            float weight) {
  return with<AnimatorObject>(cx, animator.id, [&](AnimatorObject& object) -> bool {
    if (!cx->finite({weight})) return false;
    if (constraint != nullptr && object.animator.set_weight(constraint, weight)) return true;
    return fail_name(cx, object, ANIMA_CONSTRAINTS, constraint);
  });
}

anima_bool anima_set_paint(anima_context* cx, anima_animator animator, const char* paint,
                           const anima_color* color) {
  return anima_set_paint_gradient(cx, animator, paint, ANIMA_GRADIENT_LINEAR, color, 1);
}

anima_bool anima_set_paint_gradient(anima_context* cx, anima_animator animator, const char* paint,
                                    int32_t kind, const anima_color* colors, int32_t count) {
  return with<AnimatorObject>(cx, animator.id, [&](AnimatorObject& object) -> bool {
    if (!cx->known(kind, ANIMA_GRADIENT_RADIAL, "kind") || !cx->given(colors, "color"))
      return false;
    if (count < 1 || count > 4) return cx->fail("a paint has from one to four colours");
    Fill fill;
    fill.gradient = static_cast<Gradient>(kind);
    fill.count = static_cast<std::uint8_t>(count);
    for (int32_t i = 0; i < count; ++i) {
      if (!cx->finite({colors[i].r, colors[i].g, colors[i].b, colors[i].a})) return false;
      fill.colors[i] = color_of(colors[i]);
    }
    if (paint != nullptr && object.animator.set_paint(paint, fill)) return true;
    return fail_name(cx, object, ANIMA_PAINTS, paint);
  });
}

anima_bool anima_clear_paint(anima_context* cx, anima_animator animator, const char* paint) {
  return with<AnimatorObject>(cx, animator.id, [&](AnimatorObject& object) -> bool {
    if (paint != nullptr && object.animator.clear_paint(paint)) return true;
    return fail_name(cx, object, ANIMA_PAINTS, paint);
  });
}

anima_bool anima_set_text(anima_context* cx, anima_animator animator, const char* part,
                          const char* text) {
  return with_part(cx, animator, part, [&](Animator& driven, int index) -> bool {
    if (!cx->given(text, "text")) return false;
    if (driven.set_text(index, text)) return true;
    return fail_text(cx, part);
  });
}

anima_bool anima_clear_text(anima_context* cx, anima_animator animator, const char* part) {
  return with_part(cx, animator, part, [&](Animator& driven, int index) -> bool {
    if (driven.clear_text(index)) return true;
    return fail_text(cx, part);
  });
}

anima_bool anima_attach(anima_context* cx, anima_animator animator, const char* part,
                        anima_library library, const char* figure) {
  return with<AnimatorObject>(cx, animator.id, [&](AnimatorObject& object) {
    const int index = find_part(cx, object, part);
    const LibraryObject* owner = index >= 0 ? cx->find<LibraryObject>(library.id) : nullptr;
    const Figure item = owner != nullptr ? find_figure(cx, *owner, figure) : Figure{};
    if (!item) return false;
    hold(object.lenders, cx->share<LibraryObject>(library.id));
    return object.animator.attach(index, item);
  });
}

anima_bool anima_detach(anima_context* cx, anima_animator animator, const char* part) {
  return with_part(cx, animator, part,
                   [](Animator& driven, int index) { return driven.detach(index); });
}

anima_bool anima_move_to(anima_context* cx, anima_animator animator,
                         const anima_placement* placement) {
  return move_in_world(cx, animator, &Animator::move_to, placement);
}

anima_bool anima_teleport(anima_context* cx, anima_animator animator,
                          const anima_placement* placement) {
  return move_in_world(cx, animator, &Animator::teleport, placement);
}

anima_bool anima_matrix(anima_context* cx, anima_animator animator, const char* part,
                        anima_affine* matrix) {
  return with_part(cx, animator, part, [&](const Animator& driven, int index) {
    return put(cx, matrix, "matrix", driven.matrix(index));
  });
}

float anima_opacity(anima_context* cx, anima_animator animator, const char* part) {
  return with_part<float>(cx, animator, part,
                          [](const Animator& driven, int index) { return driven.opacity(index); });
}

int32_t anima_pose(anima_context* cx, anima_animator animator, anima_part_pose* parts,
                   int32_t capacity) {
  return with<AnimatorObject, int32_t>(cx, animator.id, [&](AnimatorObject& object) -> int32_t {
    const Animator& driven = object.animator;
    const int count = driven.figure().part_count();
    if (!cx->given(parts, "parts")) return 0;
    if (capacity < count) return cx->fail("the figure has more parts than `capacity`");
    for (int i = 0; i < count; ++i) {
      parts[i] = {std::bit_cast<anima_affine>(driven.matrix(i)), driven.opacity(i)};
    }
    return count;
  });
}

const char* anima_part_at(anima_context* cx, anima_animator animator, float x, float y) {
  return with<AnimatorObject, const char*>(cx, animator.id, [&](const AnimatorObject& object) {
    const int part = object.animator.part_at({x, y});
    return part >= 0 ? c_text(object.animator.figure().part_name(part)) : nullptr;
  });
}

anima_bool anima_contains(anima_context* cx, anima_animator animator, const char* part, float x,
                          float y) {
  return with_part(cx, animator, part, [&](const Animator& driven, int index) {
    return driven.contains(index, {x, y});
  });
}
