// Animators: making them, their time, their cues, their inputs and their layers.

#include <algorithm>
#include <optional>

#include "c/names.hpp"
#include "c/structs.hpp"
#include "core/text.hpp"
#include "figure/animator/animator_data.hpp"

using namespace anima;
using namespace anima::c;

namespace anima::c {

void hold(std::vector<std::shared_ptr<Object>>& lenders, const std::shared_ptr<Object>& lender) {
  if (std::ranges::find(lenders, lender) == lenders.end()) lenders.push_back(lender);
}

std::int32_t AnimatorObject::keep(const Cues& crossed) {
  constexpr std::size_t most = 1024;
  cues_.clear();
  cues_revision_ = library->revision;
  for (const Cue& cue : crossed) {
    if (cues_.size() == most) break;
    cues_.push_back(cue);
  }
  return static_cast<std::int32_t>(cues_.size());
}

std::span<const Cue> AnimatorObject::cues() const {
  return cues_revision_ == library->revision ? cues_ : std::span<const Cue>{};
}

const Cue* AnimatorObject::cue(Context* cx, std::int32_t index) const {
  if (index >= 0 && static_cast<std::size_t>(index) < cues().size()) return &cues()[index];
  return cx->fail("the latest update has no cue with that `index`");
}

}  // namespace anima::c

namespace {

/// For a call that needs only the engine's animator.
template <class Result = anima_bool, class Body>
Result drive(Context* cx, anima_animator animator, Body body) {
  return with<AnimatorObject, Result>(
      cx, animator.id, [&](AnimatorObject& object) { return body(object.animator); });
}

/// For a call that takes one time.
anima_bool drive(Context* cx, anima_animator animator, void (Animator::*call)(Time), double time) {
  return drive(cx, animator, [&](Animator& driven) {
    if (!cx->finite({time})) return false;
    (driven.*call)(seconds(time));
    return true;
  });
}

template <class Body>
anima_bool with_layer(Context* cx, anima_animator animator, const char* name, Body body) {
  return with<AnimatorObject>(cx, animator.id, [&](AnimatorObject& object) {
    const Layer layer = find_layer(cx, object, name);
    return layer && body(object, layer);
  });
}

std::optional<PlayOptions> play_options_of(Context* cx, const anima_play_options* given) {
  anima_play_options o;
  if (!read(cx, given, anima_play_options_init, o) || !cx->finite({o.fade, o.fade_back})) return {};
  return PlayOptions{seconds(o.fade), o.hold != 0, seconds(o.fade_back), o.restart != 0};
}

void assign(AnimatorObject& to, const AnimatorObject& from) {
  // The old figure's library has to last until the animator has let go of it.
  to.animator = from.animator;
  to.library = from.library;
  to.lenders = from.lenders;
  to.keep({});
}

/// For a name that `set` or `fire` has refused, which may be one for the other.
Failure fail_input(Context* cx, const AnimatorObject& object, const char* name, bool trigger) {
  if (name == nullptr || !object.animator.figure().find_input(name)) {
    return fail_name(cx, object, trigger ? ANIMA_TRIGGERS : ANIMA_INPUTS, name);
  }
  return cx->fail(
      {detail::in_quotes(name), trigger ? " is no trigger: set it" : " is a trigger: fire it"});
}

Failure fail_state(Context* cx, const Animator& animator, const Layer& layer, const char* state) {
  std::vector<std::string_view> names;
  for (const detail::LayerData& each : detail::AnimatorAccess::to_read(animator)->layers) {
    if (each.def->name != layer.name()) continue;
    for (const detail::StateDef& known : each.def->states) names.emplace_back(known.name);
  }
  std::string owner = "layer ";
  owner += detail::in_quotes(layer.name());
  return fail_name(cx, owner, "state", state, names);
}

}  // namespace

anima_animator anima_animator_create(anima_context* cx, anima_library library, const char* figure) {
  return with<LibraryObject, anima_animator>(
      cx, library.id, [&](const LibraryObject& owner) -> anima_animator {
        const Figure found = find_figure(cx, owner, figure);
        if (!found) return {};
        auto object = std::make_shared<AnimatorObject>();
        object->library = cx->share<LibraryObject>(library.id);
        object->animator = Animator{found};
        return {cx->add(Kind::animator, std::move(object))};
      });
}

anima_bool anima_animator_destroy(anima_context* cx, anima_animator animator) {
  return destroy<AnimatorObject>(cx, animator.id,
                                 [&](AnimatorObject& object) { release_sounds(cx, object); });
}

anima_animator anima_animator_copy(anima_context* cx, anima_animator animator) {
  return with<AnimatorObject, anima_animator>(cx, animator.id, [&](const AnimatorObject& from) {
    auto object = std::make_shared<AnimatorObject>();
    assign(*object, from);
    return anima_animator{cx->add(Kind::animator, std::move(object))};
  });
}

anima_bool anima_animator_assign(anima_context* cx, anima_animator to, anima_animator from) {
  return with<AnimatorObject>(cx, to.id, [&](AnimatorObject& target) {
    const AnimatorObject* source = cx->find<AnimatorObject>(from.id);
    if (source == nullptr) return false;
    // What it knows of its sounds outlasts an assignment, and may point into its library.
    if (source->library != target.library) {
      release_sounds(cx, target);
      target.animator = Animator{};
    }
    assign(target, *source);
    return true;
  });
}

anima_bool anima_get_figure(anima_context* cx, anima_animator animator, anima_figure_info* info) {
  return drive(cx, animator, [&](const Animator& driven) {
    const Figure f = driven.figure();
    return write(cx, info, "info",
                 {0, f.part_count(), c_text(f.name()), c_text(f.title()), c_text(f.line()),
                  c_text(f.family()), c_text(f.rarity()), c_text(f.voice().name()), f.number(),
                  f.pitch(), f.reach()});
  });
}

anima_bool anima_get_clip(anima_context* cx, anima_animator animator, const char* clip,
                          anima_clip_info* info) {
  return with<AnimatorObject>(cx, animator.id, [&](const AnimatorObject& object) {
    const Clip found = find_clip(cx, object, clip);
    return found && write(cx, info, "info",
                          {0, found.loops(), found.duration().seconds(),
                           object.animator.figure().length(found).seconds()});
  });
}

int32_t anima_update(anima_context* cx, anima_animator animator, double step) {
  return with<AnimatorObject, int32_t>(cx, animator.id, [&](AnimatorObject& object) {
    return object.keep(cx->finite({step}) ? object.animator.update(seconds(step)) : Cues{});
  });
}

anima_bool anima_get_cue(anima_context* cx, anima_animator animator, int32_t index,
                         anima_cue* cue) {
  return with<AnimatorObject>(cx, animator.id, [&](const AnimatorObject& object) {
    const Cue* found = object.cue(cx, index);
    if (found == nullptr) return false;
    cx->pulses.clear();
    for (const Pulse& pulse : found->haptic) {
      cx->pulses.push_back({static_cast<float>(pulse.time.seconds()), pulse.strength,
                            static_cast<float>(pulse.duration.seconds())});
    }
    return write(
        cx, cue, "cue",
        {0, found->layer, found->offset.seconds(), c_text(found->name), c_text(found->voice.name()),
         cx->pulses.data(), static_cast<int32_t>(cx->pulses.size()), found->pitch, found->gain,
         found->release});
  });
}

anima_bool anima_set(anima_context* cx, anima_animator animator, const char* input, float value) {
  return with<AnimatorObject>(cx, animator.id, [&](AnimatorObject& object) -> bool {
    if (!cx->finite({value})) return false;
    if (input != nullptr && object.animator.set(input, value)) return true;
    return fail_input(cx, object, input, false);
  });
}

anima_bool anima_fire(anima_context* cx, anima_animator animator, const char* trigger) {
  return with<AnimatorObject>(cx, animator.id, [&](AnimatorObject& object) -> bool {
    if (trigger != nullptr && object.animator.fire(trigger)) return true;
    return fail_input(cx, object, trigger, true);
  });
}

float anima_input(anima_context* cx, anima_animator animator, const char* input) {
  return with<AnimatorObject, float>(cx, animator.id, [&](const AnimatorObject& object) -> float {
    const InputId id = input != nullptr ? object.animator.figure().find_input(input) : InputId{};
    if (!id) return fail_name(cx, object, ANIMA_INPUTS, input);
    return object.animator.input(id);
  });
}

anima_bool anima_play(anima_context* cx, anima_animator animator, const char* clip,
                      const anima_play_options* options) {
  return anima_layer_play(cx, animator, nullptr, clip, options);
}

anima_bool anima_queue(anima_context* cx, anima_animator animator, const char* clip,
                       const anima_play_options* options) {
  return with<AnimatorObject>(cx, animator.id, [&](AnimatorObject& object) -> bool {
    const Clip found = find_clip(cx, object, clip);
    const std::optional<PlayOptions> how = found ? play_options_of(cx, options) : std::nullopt;
    if (!how) return false;
    if (object.animator.queue(found, *how)) return true;
    return cx->fail("four clips are queued already");
  });
}

anima_bool anima_idle(anima_context* cx, anima_animator animator, double fade) {
  return drive(cx, animator, &Animator::idle, fade);
}

anima_bool anima_stop(anima_context* cx, anima_animator animator, double fade) {
  return drive(cx, animator, &Animator::stop, fade);
}

anima_bool anima_seek(anima_context* cx, anima_animator animator, double time) {
  return drive(cx, animator, &Animator::seek, time);
}

anima_bool anima_done(anima_context* cx, anima_animator animator) {
  return drive(cx, animator, [](const Animator& driven) { return driven.done(); });
}

anima_bool anima_pause(anima_context* cx, anima_animator animator) {
  return drive(cx, animator, [](Animator& driven) { driven.pause(); });
}

anima_bool anima_resume(anima_context* cx, anima_animator animator) {
  return drive(cx, animator, [](Animator& driven) { driven.resume(); });
}

anima_bool anima_paused(anima_context* cx, anima_animator animator) {
  return drive(cx, animator, [](const Animator& driven) { return driven.paused(); });
}

anima_bool anima_set_speed(anima_context* cx, anima_animator animator, double speed) {
  return drive(cx, animator, [&](Animator& driven) {
    if (!cx->finite({speed})) return false;
    driven.set_speed(speed);
    return true;
  });
}

double anima_speed(anima_context* cx, anima_animator animator) {
  return drive<double>(cx, animator, [](const Animator& driven) { return driven.speed(); });
}

anima_bool anima_set_reduce_motion(anima_context* cx, anima_animator animator, anima_bool on) {
  return drive(cx, animator, [&](Animator& driven) { driven.set_reduce_motion(on != 0); });
}

anima_bool anima_reduce_motion(anima_context* cx, anima_animator animator) {
  return drive(cx, animator, [](const Animator& driven) { return driven.reduce_motion(); });
}

anima_bool anima_set_seed(anima_context* cx, anima_animator animator, uint32_t seed) {
  return drive(cx, animator, [&](Animator& driven) { driven.set_seed(seed); });
}

uint32_t anima_seed(anima_context* cx, anima_animator animator) {
  return drive<uint32_t>(cx, animator, [](const Animator& driven) { return driven.seed(); });
}

anima_bool anima_add_layer(anima_context* cx, anima_animator animator, const char* name,
                           const anima_layer_options* options) {
  return with<AnimatorObject>(cx, animator.id, [&](AnimatorObject& object) -> bool {
    anima_layer_options o;
    if (!cx->given(name, "name") || !read(cx, options, anima_layer_options_init, o) ||
        !cx->known(o.mode, ANIMA_LAYER_ADD, "mode") || !cx->finite({o.weight}) ||
        !cx->given(static_cast<const void*>(o.mask), o.mask_count, "mask")) {
      return false;
    }
    if (*name == '\0') return cx->fail("a layer needs a name");
    if (object.animator.layer(name)) {
      return cx->fail({"there is a layer ", detail::in_quotes(name), " already"});
    }
    LayerOptions layer{name, {}, static_cast<LayerMode>(o.mode), o.weight};
    for (const char* part : std::span{o.mask, static_cast<std::size_t>(o.mask_count)}) {
      if (part == nullptr) return cx->fail("one of `mask` is a null pointer");
      layer.mask.emplace_back(part);
    }
    if (object.animator.add_layer(layer)) return true;
    // A pattern is no part's name, but cannot be told here from one that matches nothing.
    const auto unknown = std::ranges::find_if(layer.mask, [&](std::string_view part) {
      return part.find('*') == std::string_view::npos &&
             object.animator.figure().find_part(part) < 0;
    });
    if (unknown != layer.mask.end()) return fail_name(cx, object, ANIMA_PARTS, c_text(*unknown));
    return cx->fail("a pattern of the `mask` matches no part, or there are too many layers");
  });
}

anima_bool anima_layer_go(anima_context* cx, anima_animator animator, const char* layer,
                          const char* state, double fade) {
  return with_layer(cx, animator, layer, [&](AnimatorObject& object, const Layer& found) -> bool {
    if (!cx->finite({fade})) return false;
    if (state != nullptr && found.go(state, seconds(fade))) return true;
    return fail_state(cx, object.animator, found, state);
  });
}

anima_bool anima_layer_play(anima_context* cx, anima_animator animator, const char* layer,
                            const char* clip, const anima_play_options* options) {
  return with_layer(cx, animator, layer, [&](const AnimatorObject& object, const Layer& found) {
    const Clip to_play = find_clip(cx, object, clip);
    const std::optional<PlayOptions> how = to_play ? play_options_of(cx, options) : std::nullopt;
    return how && found.play(to_play, *how);
  });
}

anima_bool anima_layer_stop(anima_context* cx, anima_animator animator, const char* layer,
                            double fade) {
  return with_layer(cx, animator, layer, [&](const AnimatorObject&, const Layer& found) {
    if (!cx->finite({fade})) return false;
    found.stop(seconds(fade));
    return true;
  });
}

anima_bool anima_layer_set_weight(anima_context* cx, anima_animator animator, const char* layer,
                                  float weight) {
  return with_layer(cx, animator, layer, [&](const AnimatorObject&, const Layer& found) {
    return cx->finite({weight}) && found.set_weight(weight);
  });
}

anima_bool anima_get_layer(anima_context* cx, anima_animator animator, const char* layer,
                           anima_layer_info* info) {
  return with_layer(cx, animator, layer, [&](const AnimatorObject&, const Layer& found) {
    return write(cx, info, "info",
                 {0, found.weight(), found.time().seconds(), c_text(found.state()),
                  c_text(found.clip().name())});
  });
}
