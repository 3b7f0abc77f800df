// A 400×240 1-bit game's frames on a microcontroller, and the most memory that they took.

#include <anima/anima.hpp>

#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <vector>

#include "assets.hpp"

namespace {

using namespace anima;
using namespace std::chrono_literals;

std::array<std::uint8_t, 400 / 8 * 240> screen;
std::array<float, 2 * 441> samples;

/// Six figures that rise, and are released one by one. Gives the most bytes that were lit.
[[gnu::noinline]] std::ptrdiff_t play() {
  const Result<Library> library = Library::from_pack(assets());
  if (!library) return 0;
  std::array<Player, 6> players;
  std::array<Vec2, 6> places;
  Tweener tweens;
  for (std::size_t at = 0; at < players.size(); ++at) {
    players[at] = Player{library->figures()[at % library->figures().size()]};
    places[at] = {50 + 60 * static_cast<float>(at), 200};
    tweens.play(to(&places[at].y, 80.f, 400ms + at * 100ms, ease::out_back).on_complete([&, at] {
      players[at].play(library->clip("release"));
    }));
  }

  Mixer mixer{{.sample_rate = 22050, .voices = 4}};
  DrawList list;
  Rasterizer rasterizer;
  std::ptrdiff_t most_lit = 0;
  for (int frame = 0; frame < 100; ++frame) {
    tweens.update(20ms);
    list.clear();
    for (std::size_t at = 0; at < players.size(); ++at) {
      for (const Cue& cue : players[at].update(20ms)) mixer.play(cue);
      list.add(players[at], {.at = places[at], .scale = 32});
    }
    screen.fill(0);
    rasterizer.draw(list, OneBitSurface{.bits = screen.data(), .width = 400, .height = 240});
    mixer.render(samples);
    most_lit = std::max(most_lit, std::count_if(screen.begin(), screen.end(),
                                                [](std::uint8_t bits) { return bits != 0; }));
  }
  return most_lit;
}

constexpr int watched_stack = 64 * 1024;
constexpr char paint = 0x5a;

}  // namespace

int main() {
  // The stack below this frame is painted first; what is still painted afterward was never used.
  volatile char* const floor = static_cast<char*>(__builtin_frame_address(0)) - watched_stack;
  for (int at = 0; at < watched_stack - 256; ++at) floor[at] = paint;
  const char* const heap = static_cast<char*>(sbrk(0));

  const std::ptrdiff_t lit = play();

  int unused = 0;
  while (floor[unused] == paint) ++unused;
  std::printf("  400x240 1-bit scene: heap %d, stack %d, screen %d, pack %d bytes\n",
              static_cast<int>(static_cast<char*>(sbrk(0)) - heap), watched_stack - unused,
              static_cast<int>(screen.size()), static_cast<int>(assets().size()));
  return lit > 500 && unused > 0 ? 0 : 1;
}
