// Plays Updraft for a few seconds, and saves the manual's picture of it.

#include <png.h>

#include <cstdio>

#include "sitting.hpp"

using namespace updraft;

int main(int argc, char** argv) {
  if (argc != 3) {
    std::fputs("usage: updraft_picture SAVE_FILE PNG_FILE\n", stderr);
    return 2;
  }
  Sitting game(argv[1], 8);
  game.press({SDLK_RETURN});
  game.wait(9s);
  game.click(game.look().brightest_spot({100, 100, 760, 100}));
  game.wait(2s);
  game.click(game.look().brightest_spot({300, 220, 400, 180}));
  game.wait(620ms);

  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  image.width = Screenshot::width;
  image.height = Screenshot::height;
  image.format = PNG_FORMAT_RGB;
  if (png_image_write_to_file(&image, argv[2], 0, game.look().pixels.data(), 0, nullptr) == 0) {
    std::fprintf(stderr, "%s: %s\n", argv[2], image.message);
    return 1;
  }
}
