// A program that uses tweens and nothing else, to be weighed.

#include <anima/anima.hpp>

int main() {
  using namespace anima;
  using namespace std::chrono_literals;
  float x = 0;
  Vec2 place;
  bool arrived = false;
  Tweener tweens;
  tweens.play(sequence(to(&x, 100.f, 300ms, ease::out_back),
                       to(&place, Vec2{4, 5}, 200ms, ease::in_out_sine).yoyo().repeat(2))
                  .on_complete([&] { arrived = true; }));
  for (int frame = 0; frame < 120; ++frame) tweens.update();
  return arrived && x == 100 ? 0 : 1;
}
