// Playing motions: tweeners, their events, and playbacks.

#include <anima/motion/tweener.hpp>

#include <algorithm>

#include "c/motion.hpp"
#include "c/structs.hpp"

using namespace anima;
using namespace anima::c;

struct anima::c::TweenerObject : Object {
  static constexpr Kind kind = Kind::tweener;

  Tweener tweener;
  /// The ids of its playbacks, some of which may be gone.
  std::vector<std::uint64_t> playbacks;
  /// Those from `unread` on are waiting.
  std::vector<std::uint32_t> events;
  std::size_t unread = 0;
};

void anima::c::post_event(Context* cx, std::uint32_t event) noexcept {
  constexpr std::size_t most_waiting = 65'536;
  TweenerObject& object = *cx->running;
  if (object.events.size() - object.unread == most_waiting) return;
  // The engine's callbacks must not throw. An error that is set already stays.
  const char* before = cx->error;
  guarded<bool>(cx, [&] {
    object.events.push_back(event);
    cx->error = before;
    return true;
  });
}

namespace {

struct PlaybackObject : Object {
  static constexpr Kind kind = Kind::playback;

  [[nodiscard]] bool over() const { return playback.done() && !kept; }

  /// It takes its playbacks with it when it is destroyed.
  TweenerObject* owner = nullptr;
  Playback playback;
  bool kept = false;
};

PlaybackObject* playback_of(const Context* cx, std::uint64_t id) {
  const std::shared_ptr<Object>* found = cx->objects.find(Kind::playback, id);
  return found != nullptr ? static_cast<PlaybackObject*>(found->get()) : nullptr;
}

/// Makes the ids of the plays that have ended stale, or with `all` of every one.
void forget_playbacks(Context* cx, TweenerObject& object, bool all = false) {
  std::erase_if(object.playbacks, [&](std::uint64_t id) {
    const PlaybackObject* play = playback_of(cx, id);
    if (play != nullptr && !all && !play->over()) return false;
    if (play != nullptr) cx->objects.remove(id);
    return true;
  });
}

template <class Body>
anima_bool control(Context* cx, anima_playback playback, std::initializer_list<double> numbers,
                   Body body) {
  return with<PlaybackObject>(cx, playback.id, [&](PlaybackObject& object) {
    if (!cx->finite(numbers)) return false;
    cx->running = object.owner;
    body(object);
    if (object.over()) cx->objects.remove(playback.id);
    return true;
  });
}

anima_bool control(Context* cx, anima_playback playback, void (Playback::*call)() const) {
  return control(cx, playback, {}, [&](const PlaybackObject& play) { (play.playback.*call)(); });
}

}  // namespace

anima_tweener anima_tweener_create(anima_context* cx) {
  return guarded<anima_tweener>(
      cx, [&] { return anima_tweener{cx->add(Kind::tweener, std::make_shared<TweenerObject>())}; });
}

anima_bool anima_tweener_destroy(anima_context* cx, anima_tweener tweener) {
  return destroy<TweenerObject>(cx, tweener.id,
                                [&](TweenerObject& object) { forget_playbacks(cx, object, true); });
}

anima_playback anima_tweener_play(anima_context* cx, anima_tweener tweener, anima_motion motion) {
  return guarded<anima_playback>(cx, [&]() -> anima_playback {
    const std::optional<Described> described = take_motion(cx, motion);
    cx->motion_error.clear();
    TweenerObject* owner = described ? cx->find<TweenerObject>(tweener.id) : nullptr;
    if (owner == nullptr) return {};
    const auto object = std::make_shared<PlaybackObject>();
    object->owner = cx->running = owner;
    object->kept = described->kept;
    std::uint64_t& id = owner->playbacks.emplace_back();
    id = cx->add(Kind::playback, object);
    if (id != 0) object->playback = owner->tweener.play(described->motion);
    return {id};
  });
}

anima_bool anima_tweener_update(anima_context* cx, anima_tweener tweener, double step) {
  return with<TweenerObject>(cx, tweener.id, [&](TweenerObject& object) {
    if (!cx->finite({step})) return false;
    object.events.erase(object.events.begin(), object.events.begin() + object.unread);
    object.unread = 0;
    cx->running = &object;
    object.tweener.update(seconds(step));
    forget_playbacks(cx, object);
    return true;
  });
}

uint32_t anima_tweener_event(anima_context* cx, anima_tweener tweener) {
  return with<TweenerObject, uint32_t>(cx, tweener.id, [](TweenerObject& object) -> uint32_t {
    return object.unread < object.events.size() ? object.events[object.unread++] : 0;
  });
}

anima_bool anima_tweener_stop_all(anima_context* cx, anima_tweener tweener) {
  return with<TweenerObject>(cx, tweener.id, [&](TweenerObject& object) {
    cx->running = &object;
    object.tweener.stop_all();
    forget_playbacks(cx, object);
  });
}

int32_t anima_tweener_count(anima_context* cx, anima_tweener tweener) {
  return with<TweenerObject, int32_t>(cx, tweener.id, [](const TweenerObject& object) {
    return static_cast<int32_t>(object.tweener.count());
  });
}

anima_bool anima_tweener_set_reduce_motion(anima_context* cx, anima_tweener tweener,
                                           anima_bool on) {
  return with<TweenerObject>(cx, tweener.id, [&](TweenerObject& object) {
    cx->running = &object;
    object.tweener.set_reduce_motion(on != 0);
  });
}

anima_bool anima_playback_pause(anima_context* cx, anima_playback playback) {
  return control(cx, playback, &Playback::pause);
}

anima_bool anima_playback_resume(anima_context* cx, anima_playback playback) {
  return control(cx, playback, &Playback::resume);
}

anima_bool anima_playback_seek(anima_context* cx, anima_playback playback, double time) {
  return control(cx, playback, {time},
                 [&](const PlaybackObject& play) { play.playback.seek(seconds(time)); });
}

anima_bool anima_playback_set_speed(anima_context* cx, anima_playback playback, double speed) {
  return control(cx, playback, {speed},
                 [&](const PlaybackObject& play) { play.playback.set_speed(speed); });
}

anima_bool anima_playback_restart(anima_context* cx, anima_playback playback) {
  return control(cx, playback, &Playback::restart);
}

anima_bool anima_playback_finish(anima_context* cx, anima_playback playback) {
  return control(cx, playback, &Playback::finish);
}

anima_bool anima_playback_cancel(anima_context* cx, anima_playback playback) {
  return control(cx, playback, &Playback::cancel);
}

anima_bool anima_playback_release(anima_context* cx, anima_playback playback) {
  return control(cx, playback, {}, [](PlaybackObject& play) {
    play.playback.release();
    play.kept = false;
  });
}

anima_bool anima_playback_done(anima_context* cx, anima_playback playback) {
  if (cx == nullptr) return 1;
  cx->error = "";
  const PlaybackObject* play = playback_of(cx, playback.id);
  return play == nullptr || play->playback.done();
}

anima_bool anima_get_playback(anima_context* cx, anima_playback playback,
                              anima_playback_info* info) {
  return with<PlaybackObject>(cx, playback.id, [&](const PlaybackObject& object) {
    const Playback& p = object.playback;
    return write(
        cx, info, "info",
        {0, p.paused(), p.speed(), p.elapsed().seconds(), p.duration().seconds(), p.progress()});
  });
}
