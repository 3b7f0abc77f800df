// rlottie_player FILE FRAME...: prints each frame as premultiplied RGBA.

#include <rlottie.h>

#include <cstdint>
#include <cstdio>
#include <string>
#include <vector>

int main(int argc, char** argv) {
  const auto animation = argc > 1 ? rlottie::Animation::loadFromFile(argv[1]) : nullptr;
  if (!animation) return 1;
  std::size_t width = 0;
  std::size_t height = 0;
  animation->size(width, height);
  for (int i = 2; i < argc; ++i) {
    std::vector<std::uint32_t> pixels(width * height);
    animation->renderSync(std::stoul(argv[i]), {pixels.data(), width, height, width * 4});
    for (const std::uint32_t argb : pixels) {
      for (const unsigned shift : {16U, 8U, 0U, 24U}) std::putchar(int(argb >> shift & 0xffU));
    }
  }
  return 0;
}
