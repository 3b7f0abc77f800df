// A handheld's frame, printed in Braille: a figure from a baked pack, drawn straight into 1-bit
// pixels. It links the runtime alone. `anima pack hare -o hare.h` makes the header.

#include <anima/anima.hpp>

#include <array>
#include <cstdio>

#include "hare.h"

using namespace anima;

constexpr int width = 128;
constexpr int height = 96;
using Bits = std::array<std::uint8_t, width / 8 * height>;

/// A Braille character is two dots across and four down.
static void print_cell(const Bits& bits, int left, int top) {
  constexpr int dot_values[4][2] = {{1, 8}, {2, 16}, {4, 32}, {64, 128}};
  int dots = 0;
  for (int i = 0; i < 8; ++i) {
    const int pixel = (top + i / 2) * width + left + i % 2;
    if ((bits[pixel / 8] << pixel % 8 & 0x80) != 0) dots |= dot_values[i / 2][i % 2];
  }
  std::printf("\xe2%c%c", 0xa0 | dots >> 6, 0x80 | (dots & 63));
}

int main() {
  const Result<Library> library = Library::from_pack(hare_pack);
  if (!library) {
    std::fprintf(stderr, "%s\n", library.error().message().c_str());
    return 1;
  }
  const Player hare{library->figure("hare")};
  DrawList list;
  list.add(hare, {.at = {width / 2.f, height / 2.f}, .scale = 34});

  Bits bits{};
  Rasterizer().draw(list, OneBitSurface{.bits = bits.data(), .width = width, .height = height});
  for (int top = 0; top < height; top += 4) {
    for (int left = 0; left < width; left += 2) print_cell(bits, left, top);
    std::putchar('\n');
  }
}
