// render_bench NAME: the drawing benchmarks. docs/performance.md describes each.

#include <anima/render/mesh.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <limits>
#include <thread>

#include "line_icons.hpp"
#include "measure.hpp"
#include "race_rivals.hpp"
#include "workloads.hpp"

namespace anima::bench {
namespace {

double fill(const Polygons& polygons, int repeats) {
  Screen screen;
  Rasterizer rasterizer;
  const Contender ours{"Anima", [&] { rasterizer.draw(polygons.list, screen.surface()); },
                       [&] { screen.clear(); }};
  return race_rivals(screen, ours, polygons.list, {.repeats = repeats});
}

double scene() {
  Scene scene;
  Screen screen;
  Rasterizer rasterizer;
  const Contender ours{"Anima, posing too",
                       [&] { rasterizer.draw(scene.next_frame(), screen.surface()); },
                       [&] {
                         screen.clear();
                         scene.rewind();
                       }};
  const DrawList list = scene.next_frame();
  return race_rivals(screen, ours, list, {.repeats = 9, .gradients = true});
}

double art() {
  const Icons icons;
  Screen screen;
  Rasterizer rasterizer;
  double least = std::numeric_limits<double>::infinity();
  for (const float pixels : {24.F, 64.F, 256.F}) {
    std::printf("At %.0f px:\n", pixels);
    const DrawList list = icons.at_size(pixels);
    const Contender ours{"Anima", [&] { rasterizer.draw(list, screen.surface()); },
                         [&] { screen.clear(); }};
    // Rivals cut curves into sides that stray up to a quarter of a pixel.
    const Rules rules{.repeats = 15, .edge = Edge::curves, .most_far_off = 1e-3};
    least = std::min(least, race_rivals(screen, ours, list, rules));
  }
  return least;
}

double stroke() {
  LineIcons icons;
  Screen screen;
  Rasterizer rasterizer;
  const Contender ours{"Anima, trimming too",
                       [&] { rasterizer.draw(icons.next_frame(), screen.surface()); },
                       [&] { screen.clear(); }};
  const DrawList list = icons.next_frame();
  // Rivals cut curves into sides that stray up to a quarter of a pixel.
  return race_rivals(screen, ours, list, {.repeats = 25, .strokes = true, .most_far_off = 1e-3});
}

double tangle(int count, int corners, float pixels, const Rules& rules) {
  std::printf("Of %d points:\n", corners);
  Scribbles ours_to_make(count, corners, pixels);
  Scribbles ready_made = ours_to_make;
  Screen screen;
  Rasterizer rasterizer;
  const Contender ours{"Anima, making them too",
                       [&] { rasterizer.draw(ours_to_make.next_frame(), screen.surface()); },
                       [&] { screen.clear(); }};
  return race_rivals(screen, ours, ready_made.next_frame(), rules);
}

/// The handheld scene in one bit, against the same lists in 32. Neither's clearing is timed.
double one_bit() {
  constexpr std::size_t area = Handheld::width * Handheld::height;
  const Handheld handheld;
  std::vector<std::uint8_t> bits(area / 8);
  std::vector<std::uint32_t> pixels(area);
  const OneBitSurface mono{bits.data(), Handheld::width, Handheld::height};
  const Surface color{pixels.data(), Handheld::width, Handheld::height};
  std::array<Rasterizer, 2> rasterizers;
  const DrawList* list = nullptr;
  const std::array<Contender, 2> contenders{
      {{"Anima in 1 bit", [&] { rasterizers[0].draw(*list, mono); },
        [&] { std::ranges::fill(bits, 0); }},
       {"Anima in 32 bits", [&] { rasterizers[1].draw(*list, color); },
        [&] { std::ranges::fill(pixels, 0xff000000); }}}};
  std::vector<double> seconds(2);
  double whites = 0;
  double brightness = 0;
  for (const DrawList& frame : handheld.lists) {
    list = &frame;
    const std::vector<double> least = race(contenders, 7);
    for (std::size_t i = 0; i < seconds.size(); ++i) seconds[i] += least[i];
    for (const std::uint8_t byte : bits) whites += std::popcount(byte);
    for (const std::uint32_t p : pixels) {
      brightness += (0.2126 * (p & 255) + 0.7152 * (p >> 8 & 255) + 0.0722 * (p >> 16 & 255)) / 255;
    }
  }
  require(whites > 0 && std::abs(whites / brightness - 1) < 0.03, "both pictures are as bright");
  return print_table(contenders, seconds, static_cast<double>(handheld.lists.size()), "frame");
}

/// The scene as triangles, against its pixels. Each turn has a new frame, which is not timed.
double mesh() {
  Scene scene;
  Screen screen;
  Rasterizer rasterizer;
  Mesh triangles;
  const DrawList* list = nullptr;
  const MeshOptions view{.clip = {{}, {screen_width, screen_height}}};
  const std::array<Contender, 2> contenders{
      {{"Anima's mesh", [&] { triangles.build(*list, view); }, [&] { list = &scene.next_frame(); }},
       {"Anima's rasteriser", [&] { rasterizer.draw(*list, screen.surface()); },
        [&] { screen.clear(); }}}};
  const std::vector<double> least = race(contenders, 15);
  const double ratio = print_table(contenders, least, Scene::figure_count, "figure");
  const double vertices = static_cast<double>(triangles.vertices().size()) / Scene::figure_count;
  std::printf("  %.0f vertices and %.0f triangles a figure\n", vertices,
              static_cast<double>(triangles.indices().size()) / 3 / Scene::figure_count);
  std::fflush(stdout);
  require(vertices > 0 && vertices <= 1000, "a figure has at most 1,000 vertices");
  return ratio;
}

/// The scene's pixels in two bands on two threads, against one thread, by the clock on the wall.
double bands() {
  Scene scene;
  const DrawList& list = scene.next_frame();
  std::array<Screen, 2> screens;
  std::array<Rasterizer, 2> rasterizers;
  const auto two_threads = [&] {
    const Surface surface = screens[0].surface();
    const std::jthread other(
        [&] { rasterizers[1].draw(list, surface, {.top = screen_height / 2}); });
    rasterizers[0].draw(list, surface, {.bottom = screen_height / 2});
  };
  const std::array<Contender, 2> contenders{
      {{"two threads", two_threads},
       {"one thread", [&] { rasterizers[0].draw(list, screens[1].surface()); }}}};
  std::vector<double> least(2, std::numeric_limits<double>::infinity());
  for (std::size_t turn = 0; turn < 200; ++turn) {
    const std::size_t i = turn % 2;
    screens[i].clear();
    const auto start = std::chrono::steady_clock::now();
    contenders[i].run();
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    least[i] = std::min(least[i], taken.count());
  }
  require(screens[0].pixels == screens[1].pixels, "bands give the same pixels");
  return print_table(contenders, least, static_cast<double>(list.items().size()), "shape");
}

}  // namespace
}  // namespace anima::bench

int main(int argc, char** argv) {
  using namespace anima::bench;
  const std::string_view name = argc == 2 ? argv[1] : "";
  if (name == "fill") {
    print_ratio(name, fill({1, 1}, 15));
  } else if (name == "fill_large") {
    print_ratio(name, fill({12, 1}, 5));
  } else if (name == "fill_thin") {
    print_ratio(name, fill({12, 50}, 7));
  } else if (name == "scene") {
    print_ratio(name, scene());
  } else if (name == "art") {
    print_ratio(name, art());
  } else if (name == "stroke") {
    print_ratio(name, stroke());
  } else if (name == "tangle") {
    // Where several sides share a pixel, only some contenders are exact. Of 1,000 points that is
    // nearly every pixel of a scribble.
    const double few = tangle(1000, 20, 128, {.repeats = 7, .most_far_off = 0.005});
    const double many = tangle(20, 1000, 256, {.repeats = 5, .most_mean = 6, .most_far_off = 0.1});
    print_ratio(name, std::min(few, many));
  } else if (name == "one_bit") {
    print_ratio(name, one_bit());
  } else if (name == "mesh") {
    print_ratio(name, mesh());
  } else if (name == "bands") {
    print_ratio(name, bands());
  } else {
    std::fputs(
        "usage: render_bench "
        "fill|fill_large|fill_thin|scene|art|stroke|tangle|one_bit|mesh|bands\n",
        stderr);
    return 2;
  }
  return 0;
}
