// The cutscene at the beacon, as one sequence.

#include <array>

#include "menu.hpp"
#include "play.hpp"

namespace lamplight {

void Play::play_ending() {
  over_ = true;
  const Vec2 foot = beacon_.placement.at;
  const std::array<Vec2, 3> arc{foot + Vec2{-1.9f, -1.8f}, foot + Vec2{-1.1f, -4.6f},
                                foot + Vec2{0, -3.5f}};
  const auto chime = [this](float pitch) {
    return call([this, pitch] {
      game_.mixer.play(game_.library.voice("bell"), {.pitch = pitch, .bus = "story"});
    });
  };
  const auto say = [this](std::string_view line) { return call([this, line] { hud_.say(line); }); };
  const auto light = [this] {
    beacon_.animator.set("lit", true);
    game_.note("lit");
  };

  rules_.play(sequence(
      set(&fox_.placement.flip, false),
      parallel(
          to(&fox_.placement.at.x, foot.x - 2.6f, 1s, ease::out_sine),
          to(&camera_.zoom, game_.reduce_motion ? camera_.zoom : 68.f, 1500ms, ease::in_out_quad)),
      say("Just in time."), delay(1s), say(""),
      perform(&fox_.animator, game_.library.clip("raise"), {.fade = 100ms, .hold = true}),
      chime(523), set(&spark_.placement.opacity, 1.f),
      along(&spark_.placement.at, Route(arc, {.smooth = true}), 700ms),
      set(&spark_.placement.opacity, 0.f), call(light), chime(784),
      parallel(to(&dawn_, 1.f, 2500ms, ease::in_out_sine),
               perform(&fox_.animator, game_.library.clip("cheer"), {.fade = 200ms})),
      call([this] { game_.screens.push<Menu>({&game_, Menu::Kind::won}); })));
}

}  // namespace lamplight
