// A little of everything, for compile.test.js.

#include <anima/anima.hpp>

using namespace anima;
using namespace std::chrono_literals;

struct Button {
  float x = 9;
};

int main() {
  float x = 0;
  float alpha = 1;
  Vec2 pos;
  bool landed = false;
  int laps = 0;
  std::vector<Button> buttons(3);
  const float dt = 0.01f;

  Tweener tweens;
  Playback dash =
      tweens.play(sequence(to(&x, 200.f, frames(20), ease::out_back).snap(), delay(100ms),
                           parallel(by(&pos, Vec2{0, -40}, 250ms).yoyo(),
                                    from_to(&alpha, 1.f, 0.f, seconds(0.5), ease::out_poly(6))),
                           call([&] { landed = true; }))
                      .repeat(2)
                      .on_complete([&] { ++laps; }));
  tweens.play(stagger(buttons, 40ms, [](Button& b) { return to(&b.x, 0.f, 300ms); }));

  tweens.update();
  tweens.update(seconds(dt));
  dash.pause();
  dash.resume();
  dash.seek(120ms);
  dash.set_speed(-1);
  dash.restart();
  dash.finish();
  dash.cancel();
  bool over = dash.done();
  std::size_t live = tweens.count();

  Motion step = to(&x, 0.f, 1s);
  std::vector<Motion> steps{step, delay(1s)};
  tweens.play(sequence(steps));

  Tween<float> score{0.f};
  score.retarget(100.f, 300ms, ease::out_cubic);
  score.update(frames(1));
  float shown = score.value();

  Spring<Vec2> camera{pos, {.smooth_time = 200ms}};
  Vec2 eye = camera.update(pos, frames(1));
  float cursor = damp(x, 50.f, 80ms, frames(1));

  // The dash was running backwards, so it finished at its start.
  const bool right =
      over && !landed && laps == 1 && live == 1 && shown > 0 && eye == pos && cursor > x;
  return right ? 0 : 1;
}
