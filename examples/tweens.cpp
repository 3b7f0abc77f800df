// Tweens alone: a ball crosses the terminal, waits, and bounces back. Each line is one frame.

#include <anima/motion/tweener.hpp>

#include <cstdio>

using namespace anima;
using namespace std::chrono_literals;

int main() {
  int column = 0;
  Tweener tweens;
  tweens.play(sequence(to(&column, 60, 500ms, ease::in_out_quad), call([] { std::puts("there"); }),
                       delay(100ms), to(&column, 0, 900ms, ease::out_bounce))
                  .on_complete([] { std::puts("and back"); }));

  while (tweens.count() > 0) {
    tweens.update(50ms);
    std::printf("|%*s\n", column + 1, "o");
  }
}
