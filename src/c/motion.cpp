// Building motions: leaves, groups and modifiers.

#include "c/motion.hpp"

#include <anima/motion/groups.hpp>
#include <anima/motion/leaves.hpp>

#include <algorithm>

#include "c/ease.hpp"
#include "c/structs.hpp"

using namespace anima;
using namespace anima::c;

template <>
struct anima::Tweenable<anima_vec2> {
  static auto fields(anima_vec2& point) { return std::tie(point.x, point.y); }
};

namespace {

MotionObject* find_motion(Context* cx, anima_motion motion) {
  // A zero id comes from a call that has just failed, whose error says more than ours would.
  if (motion.id == 0 && !cx->motion_error.empty()) return cx->fail({cx->motion_error});
  return cx->find<MotionObject>(motion.id);
}

}  // namespace

std::optional<Described> anima::c::take_motion(Context* cx, anima_motion motion) {
  MotionObject* object = find_motion(cx, motion);
  if (object == nullptr) return std::nullopt;
  Described described = std::move(object->described);
  cx->objects.remove(motion.id);
  return described;
}

namespace {

/// Playing a motion goes through it by recursion, and copies can double its size at each level.
constexpr int most_depth = 100;
constexpr std::size_t most_size = 1'000'000;

using Made = std::optional<Described>;

/// Gives an id for what `body()` makes.
template <class Body>
anima_motion make_motion(Context* cx, Body body) {
  return guarded<anima_motion>(cx, [&]() -> anima_motion {
    Made made = body();
    if (made && made->depth > most_depth) cx->fail("a motion nests over 100 deep");
    if (made && made->size > most_size) cx->fail("a motion has over 1,000,000 members");
    if (*cx->error != '\0') {
      cx->motion_error = cx->error;
      return {};
    }
    auto object = std::make_shared<MotionObject>();
    object->described = *std::move(made);
    return {cx->add(Kind::motion, std::move(object))};
  });
}

using detail::motion::nearest_number;

/// Makes `describe(target as its own type, curve)`.
template <class Describe>
anima_motion make_leaf(Context* cx, std::int32_t type, void* target, const char* ease,
                       std::initializer_list<double> numbers, Describe describe) {
  return make_motion(cx, [&]() -> Made {
    if (!cx->known(type, ANIMA_INT32, "type") || !cx->given(target, "target")) return {};
    const Ease* curve = cx->finite(numbers) ? ease_of(cx, ease) : nullptr;
    if (curve == nullptr) return {};
    if (type == ANIMA_FLOAT) return Described{describe(static_cast<float*>(target), *curve)};
    if (type == ANIMA_DOUBLE) return Described{describe(static_cast<double*>(target), *curve)};
    return Described{describe(static_cast<std::int32_t*>(target), *curve)};
  });
}

anima_motion make_group(Context* cx, const anima_motion* members, std::int32_t count,
                        std::optional<double> gap) {
  return make_motion(cx, [&]() -> Made {
    if (!cx->given(members, count, "members")) return {};
    Described whole;
    std::vector<Motion> motions;
    for (const anima_motion member : std::span{members, static_cast<std::size_t>(count)}) {
      // The rest are used up even if one is wrong.
      const Made taken = take_motion(cx, member);
      if (!taken) continue;
      motions.push_back(taken->motion);
      whole.size += taken->size;
      whole.depth = std::max(whole.depth, taken->depth + 1);
    }
    if (gap && !cx->finite({*gap})) return {};
    whole.motion =
        gap ? Motion{stagger(motions, seconds(*gap), std::identity{})} : Motion{sequence(motions)};
    return whole;
  });
}

/// Calls `change(described)`.
template <class Change>
anima_motion modify(Context* cx, anima_motion motion, Change change) {
  return make_motion(cx, [&] {
    Made made = take_motion(cx, motion);
    if (made) change(*made);
    return made;
  });
}

anima_motion modify(Context* cx, anima_motion motion, Motion (Motion::*modifier)() const) {
  return modify(cx, motion, [&](Described& made) { made.motion = (made.motion.*modifier)(); });
}

auto poster(Context* cx, std::uint32_t event) {
  if (event == 0) cx->fail("an event cannot be zero");
  return [cx, event] { post_event(cx, event); };
}

}  // namespace

anima_motion anima_to(anima_context* cx, int32_t type, void* target, double end, double duration,
                      const char* ease) {
  return make_leaf(cx, type, target, ease, {end, duration},
                   [&]<class T>(T* value, const Ease& curve) {
                     return to(value, nearest_number<T>(end), seconds(duration), curve);
                   });
}

anima_motion anima_from(anima_context* cx, int32_t type, void* target, double start,
                        double duration, const char* ease) {
  return make_leaf(cx, type, target, ease, {start, duration},
                   [&]<class T>(T* value, const Ease& curve) {
                     return from(value, nearest_number<T>(start), seconds(duration), curve);
                   });
}

anima_motion anima_from_to(anima_context* cx, int32_t type, void* target, double start, double end,
                           double duration, const char* ease) {
  return make_leaf(cx, type, target, ease, {start, end, duration},
                   [&]<class T>(T* value, const Ease& curve) {
                     return from_to(value, nearest_number<T>(start), nearest_number<T>(end),
                                    seconds(duration), curve);
                   });
}

anima_motion anima_by(anima_context* cx, int32_t type, void* target, double amount, double duration,
                      const char* ease) {
  return make_leaf(cx, type, target, ease, {amount, duration}, [&](auto* value, const Ease& curve) {
    return by(value, amount, seconds(duration), curve);
  });
}

anima_motion anima_turn_to(anima_context* cx, int32_t type, void* target, double end,
                           double duration, const char* ease, double full_turn) {
  return make_leaf(cx, type, target, ease, {end, duration, full_turn},
                   [&]<class T>(T* value, const Ease& curve) -> Motion {
                     if constexpr (std::is_floating_point_v<T>) {
                       return turn_to(value, nearest_number<T>(end), seconds(duration), curve,
                                      full_turn);
                     } else {
                       cx->fail("an angle is a float or a double");
                       return {};
                     }
                   });
}

anima_motion anima_shake(anima_context* cx, int32_t type, void* target, double amount,
                         double duration, float frequency, uint32_t seed) {
  return make_leaf(cx, type, target, nullptr, {amount, duration, frequency},
                   [&](auto* value, const Ease&) {
                     return shake(value, amount, seconds(duration), {frequency, seed});
                   });
}

anima_motion anima_punch(anima_context* cx, int32_t type, void* target, double amount,
                         double duration, int32_t swings) {
  return make_leaf(cx, type, target, nullptr, {amount, duration}, [&](auto* value, const Ease&) {
    return punch(value, amount, seconds(duration), {swings});
  });
}

anima_motion anima_color_to(anima_context* cx, anima_color* target, const anima_color* end,
                            double duration, const char* ease) {
  return make_motion(cx, [&]() -> Made {
    if (!cx->given(target, "target") || !cx->given(end, "end")) return {};
    if (!cx->finite({end->r, end->g, end->b, end->a, duration})) return {};
    const Ease* curve = ease_of(cx, ease);
    if (curve == nullptr) return {};
    // The engine reaches a target's floats by their addresses, and these lie as a `Color`'s do.
    return Described{
        to(reinterpret_cast<Color*>(target), color_of(*end), seconds(duration), *curve)};
  });
}

anima_motion anima_along(anima_context* cx, anima_vec2* target, const anima_vec2* points,
                         int32_t count, anima_bool smooth, anima_bool closed, double duration,
                         const char* ease) {
  return make_motion(cx, [&]() -> Made {
    if (!cx->given(target, "target") || !cx->given(points, count, "points")) return {};
    const Ease* curve = cx->finite({duration}) ? ease_of(cx, ease) : nullptr;
    if (curve == nullptr) return {};
    std::vector<Vec2> stops(static_cast<std::size_t>(count));
    std::transform(points, points + count, stops.begin(), vec2_of);
    const Route route{stops, {smooth != 0, closed != 0}};
    return Described{along(target, route, seconds(duration), *curve)};
  });
}

anima_motion anima_delay(anima_context* cx, double duration) {
  return make_motion(
      cx, [&] { return cx->finite({duration}) ? Described{delay(seconds(duration))} : Made{}; });
}

anima_motion anima_call(anima_context* cx, uint32_t event) {
  return make_motion(cx, [&] { return Made{Described{call(poster(cx, event))}}; });
}

anima_motion anima_sequence(anima_context* cx, const anima_motion* members, int32_t count) {
  return make_group(cx, members, count, std::nullopt);
}

anima_motion anima_parallel(anima_context* cx, const anima_motion* members, int32_t count) {
  return make_group(cx, members, count, 0);
}

anima_motion anima_stagger(anima_context* cx, const anima_motion* members, int32_t count,
                           double gap) {
  return make_group(cx, members, count, gap);
}

anima_motion anima_repeat(anima_context* cx, anima_motion motion, int32_t plays) {
  return modify(cx, motion, [&](Described& made) { made.motion = made.motion.repeat(plays); });
}

anima_motion anima_forever(anima_context* cx, anima_motion motion) {
  return modify(cx, motion, &Motion::forever);
}

anima_motion anima_yoyo(anima_context* cx, anima_motion motion) {
  return modify(cx, motion, &Motion::yoyo);
}

anima_motion anima_accumulate(anima_context* cx, anima_motion motion) {
  return modify(cx, motion, &Motion::accumulate);
}

anima_motion anima_snap(anima_context* cx, anima_motion motion) {
  return modify(cx, motion, &Motion::snap);
}

anima_motion anima_keep(anima_context* cx, anima_motion motion) {
  return modify(cx, motion, [](Described& made) {
    made.motion = made.motion.keep();
    made.kept = true;
  });
}

anima_motion anima_on_complete(anima_context* cx, anima_motion motion, uint32_t event) {
  return modify(cx, motion, [&](Described& made) {
    made = {made.motion.on_complete(poster(cx, event)), made.size + 1, made.depth + 1, made.kept};
  });
}

anima_motion anima_on_cancel(anima_context* cx, anima_motion motion, uint32_t event) {
  return modify(cx, motion, [&](Described& made) {
    made = {made.motion.on_cancel(poster(cx, event)), made.size + 1, made.depth + 1, made.kept};
  });
}

anima_motion anima_motion_copy(anima_context* cx, anima_motion motion) {
  return make_motion(cx, [&] {
    const MotionObject* object = find_motion(cx, motion);
    return object != nullptr ? object->described : Made{};
  });
}

anima_bool anima_motion_destroy(anima_context* cx, anima_motion motion) {
  return destroy<MotionObject>(cx, motion.id);
}
