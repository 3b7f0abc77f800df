// Eases and springs, which need no object.

#include "c/ease.hpp"

#include <anima/motion/lerp.hpp>
#include <anima/motion/spring.hpp>

#include <array>
#include <forward_list>

#include "c/structs.hpp"

using namespace anima;
using namespace anima::c;

namespace {

struct Parsed {
  std::string text = "linear";
  Ease ease;
  /// What a long CSS `linear()` borrows.
  std::vector<float> storage;
};

struct EasePart : Object {
  /// A game mostly asks for the same one again.
  Parsed latest;
  /// Those with storage, which a play may read at any time.
  std::forward_list<Parsed> lasting;
};

struct SpringState {
  SpringOptions options;
  std::array<double, 2> offset;
  std::array<double, 2> velocity;
};

bool read_spring(Context* cx, const anima_spring* given, anima_spring& s, SpringState& state) {
  if (!cx->given(given, "spring") || !read(cx, given, anima_spring_init, s)) return false;
  state = {{seconds(s.smooth_time), s.bounce, static_cast<float>(s.max_speed)},
           {s.x - s.target_x, s.y - s.target_y},
           {s.velocity_x, s.velocity_y}};
  return cx->finite({state.offset[0], state.offset[1], s.velocity_x, s.velocity_y});
}

}  // namespace

const Ease* anima::c::ease_of(Context* cx, const char* text) {
  auto& eases = part_of<EasePart>(cx->eases);
  const std::string_view wanted = text != nullptr ? text : "linear";
  if (eases.latest.text == wanted) return &eases.latest.ease;
  for (const Parsed& known : eases.lasting) {
    if (known.text == wanted) return &known.ease;
  }
  std::vector<float> storage;
  const Result<Ease> ease = parse_ease(wanted, storage);
  if (!ease) return cx->fail({ease.error().message()});
  Parsed& kept = storage.empty() ? eases.latest : eases.lasting.emplace_front();
  kept.text = wanted;
  kept.ease = *ease;
  kept.storage = std::move(storage);
  return &kept.ease;
}

float anima_ease(anima_context* cx, const char* ease, float t) {
  return guarded<float>(cx, [&] {
    const Ease* curve = ease_of(cx, ease);
    return curve != nullptr ? (*curve)(t) : 0;
  });
}

double anima_damp(double value, double target, double half_life, double step) {
  return damp(value, target, seconds(half_life), seconds(step));
}

anima_bool anima_spring_update(anima_context* cx, anima_spring* spring, double step) {
  return guarded<anima_bool>(cx, [&] {
    anima_spring s;
    SpringState state;
    if (!read_spring(cx, spring, s, state) || !cx->finite({step})) return false;
    if (seconds(step) <= Time{}) return true;
    detail::motion::advance_spring(state.options, state.offset, state.velocity, seconds(step));
    s.x = s.target_x + state.offset[0];
    s.y = s.target_y + state.offset[1];
    s.velocity_x = state.velocity[0];
    s.velocity_y = state.velocity[1];
    return write(cx, spring, "spring", s);
  });
}

anima_bool anima_spring_settled(anima_context* cx, const anima_spring* spring, double tolerance) {
  return guarded<anima_bool>(cx, [&] {
    anima_spring s;
    SpringState state;
    return read_spring(cx, spring, s, state) &&
           detail::motion::spring_settled(state.options, state.offset, state.velocity, tolerance);
  });
}
