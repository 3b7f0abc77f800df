// draw_scenes FOLDER SIDE FRAME...: prints the name of each scene of scenes.cpp, and of each figure
// of FOLDER/features.toml. It writes each into the folder through every back end: as NAME.svg,
// NAME.lottie, NAME.gif and NAME.gallery, and for those frames, at 30 a second, as NAME.FRAME.svg
// and as RGBA bytes in NAME.BACK_END.

#include <anima/asset/load.hpp>
#include <anima/sdl/canvas.hpp>

#include <SDL.h>

#include <exception>
#include <fstream>
#include <iostream>
#include <stdexcept>

#include "conformance/opengl.hpp"
#include "conformance/scenes.hpp"
#include "export/output/formats.hpp"
#include "studio/preview/drawing.hpp"

namespace anima::testing {
namespace {

constexpr std::uint32_t black = 0xff000000;

template <class Value>
void require(const Result<Value>& result) {
  if (!result) throw std::runtime_error(result.error().message());
}

Picture drawn_in_one_bit(const DrawList& list, int side) {
  Picture picture(side, side, black);
  std::vector<std::uint8_t> bits(picture.pixels.size() / 8);
  Rasterizer().draw(list, OneBitSurface{bits.data(), side, side});
  for (std::size_t i = 0; i < picture.pixels.size(); ++i) {
    if ((bits[i / 8] << i % 8 & 0x80) != 0) picture.pixels[i] = 0xffffffff;
  }
  return picture;
}

Picture drawn_by_sdl(const DrawList& list, int side) {
  Picture picture(side, side, black);
  SDL_Surface* const surface = SDL_CreateRGBSurfaceWithFormatFrom(
      picture.pixels.data(), side, side, 32, 4 * side, SDL_PIXELFORMAT_ARGB8888);
  SDL_Renderer* const renderer = SDL_CreateSoftwareRenderer(surface);
  if (!sdl::Canvas().draw(renderer, list)) throw std::runtime_error(SDL_GetError());
  SDL_RenderFlush(renderer);
  SDL_DestroyRenderer(renderer);
  SDL_FreeSurface(surface);
  return picture;
}

void append(const std::string& path, const Picture& picture) {
  std::string bytes;
  for (const std::uint32_t pixel : picture.pixels) {
    for (const unsigned shift : {16U, 8U, 0U, 24U}) bytes += static_cast<char>(pixel >> shift);
  }
  std::ofstream(path, std::ios::binary | std::ios::app) << bytes;
}

void write_file(exports::ShotWriter write, const exports::Shot& shot, const std::string& path) {
  std::ofstream file(path, std::ios::binary);
  require(
      write(shot, [&](std::string_view bytes) { return !(file << bytes).fail(); }, [](double) {}));
}

void write_animations(const exports::Shot& shot, const std::string& stem) {
  write_file(exports::write_animated_svg, shot, stem + ".svg");
  write_file(exports::write_lottie, shot, stem + ".lottie");
  write_file(exports::write_gif, shot, stem + ".gif");
  studio::Drawing drawing{shot.scene.figure};
  const Result<studio::Json> take = drawing.take(shot.scene, 30);
  require(take);
  std::ofstream(stem + ".gallery") << drawing.with(studio::Json::array({*take}));
}

void draw_scenes(const std::vector<std::string>& arguments) {
  const std::string& folder = arguments.at(0);
  const Result<Library> kites = load_library(folder + "/kite.toml");
  require(kites);
  const Result<Library> features = load_library(folder + "/features.toml");
  require(features);
  const Library builtin = builtin_library();
  std::vector<exports::Scene> scenes = conformance_scenes(builtin, *kites);
  for (const Figure figure : features->figures()) {
    if (figure.name().starts_with("feature_")) scenes.push_back({figure, figure.clips().front()});
  }
  const int side = std::stoi(arguments.at(1));
  start_opengl(side);
  // One mesh serves every scene and frame, as a game's would.
  Mesh mesh;
  DrawList list;
  for (const exports::Scene& scene : scenes) {
    std::cout << scene.name() << '\n';
    const std::string stem = folder + '/' + std::string(scene.name());
    exports::Shot shot{scene,
                       {.canvas = {.width = side, .height = side, .background = {0, 0, 0, 1}},
                        .scale = static_cast<float>(side) / 4}};
    write_animations(shot, stem);
    for (const std::string& frame : std::span(arguments).subspan(2)) {
      shot.time = frames(std::stoi(frame), 30);
      write_file(exports::write_still_svg, shot, (stem + '.').append(frame) + ".svg");
      scene.draw(list, shot.time, shot.placement());
      mesh.build(list);
      append(stem + ".cairo", drawn_by_cairo(list, {side, side, black}, 2));
      append(stem + ".pixels", drawn(list, {side, side, black}));
      append(stem + ".one_bit", drawn_in_one_bit(list, side));
      append(stem + ".opengl", drawn_by_opengl(mesh, side));
      append(stem + ".sdl", drawn_by_sdl(list, side));
    }
  }
}

}  // namespace
}  // namespace anima::testing

int main(int argc, char** argv) {
  try {
    anima::testing::draw_scenes({argv + 1, argv + argc});
    return 0;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
