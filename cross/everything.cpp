// Uses the public templates, to be weighed. The link adds every public function.

#include <anima/anima.hpp>

int main(int count, char** /*words*/) {
  using namespace anima;
  const Time time = frames(count);
  Vec2 place;
  Color color;
  Tweener tweens;
  tweens.play(sequence(along(&place, Route(), time), shake(&place, Vec2{1, 1}, time),
                       punch(&place, Vec2{1, 1}, time), to(&color, Color{1, 1, 1}, time)));
  tweens.update();

  Tween<float> tween;
  tween.retarget(place.x, time);
  Spring<float> spring;
  spring.update(damp(tween.update(), color.r, time));

  struct Screen {};
  StateStack stack;
  stack.push<Screen>();
  return spring.settled() && pico8::split<float, bool>("1,true") ? 0 : 1;
}
