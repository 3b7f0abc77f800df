// render_bench NAME: fill, fill_large, fill_thin, scene or bands. See docs/performance.md.

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <limits>
#include <thread>

#include "measure.hpp"
#include "rivals.hpp"
#include "workloads.hpp"

namespace anima::bench {
namespace {

/// One surface that all contenders take turns on, so that none has luckier memory.
struct Screen {
  void clear() { std::fill(pixels.begin(), pixels.end(), 0xff14121f); }
  [[nodiscard]] Surface surface() {
    return {pixels.data(), screen_width, screen_height, 0, PixelOrder::bgra};
  }

  std::vector<std::uint32_t> pixels = std::vector<std::uint32_t>(screen_width * screen_height);
};

struct NamedRival {
  const char* name;
  Rival prepare;
};

/// Rasterisers round and sample differently, so a few levels of 255 are allowed between them.
void require_alike(const std::string& name, std::span<const std::uint32_t> theirs,
                   std::span<const std::uint32_t> ours) {
  double sum = 0;
  double far_off = 0;
  for (std::size_t i = 0; i < ours.size(); ++i) {
    int most = 0;
    for (int shift = 0; shift < 32; shift += 8) {
      const auto level = [&](std::uint32_t pixel) {
        return static_cast<int>(pixel >> shift & 255);
      };
      most = std::max(most, std::abs(level(theirs[i]) - level(ours[i])));
    }
    sum += most;
    far_off += most > 24 ? 1 : 0;
  }
  const auto count = static_cast<double>(ours.size());
  std::printf("  %s differs from Anima by %.2f of 255 on average, and by over 24 in %.0f pixels\n",
              name.c_str(), sum / count, far_off);
  require(sum / count < 2.5 && far_off / count < 1e-4, name + " drew the same picture");
}

/// Races `ours` against the rivals, who are handed the list that it draws.
double race_rivals(Screen& screen, const Contender& ours, const DrawList& list,
                   std::initializer_list<NamedRival> rivals, int repeats) {
  std::vector<Contender> contenders{ours};
  for (const NamedRival& rival : rivals) {
    contenders.push_back(
        {rival.name, rival.prepare(list, screen.surface()), [&] { screen.clear(); }});
  }
  std::vector<std::uint32_t> our_picture;
  for (const Contender& contender : contenders) {
    contender.prepare();
    contender.run();
    if (our_picture.empty()) {
      our_picture = screen.pixels;
    } else {
      require_alike(contender.name, screen.pixels, our_picture);
    }
  }
  const auto shapes = static_cast<double>(list.items().size());
  return print_table(contenders, race(contenders, repeats), shapes, "shape");
}

double fill(const Polygons& polygons, int repeats) {
  Screen screen;
  Rasterizer rasterizer;
  const Contender ours{"Anima", [&] { rasterizer.draw(polygons.list, screen.surface()); },
                       [&] { screen.clear(); }};
  return race_rivals(screen, ours, polygons.list,
                     {{"AGG", with_agg}, {"Qt QPainter", with_qt}, {"Cairo", with_cairo}}, repeats);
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
  return race_rivals(screen, ours, list, {{"Qt QPainter", with_qt}, {"Cairo", with_cairo}}, 9);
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
  } else if (name == "bands") {
    print_ratio(name, bands());
  } else {
    std::fputs("usage: render_bench fill|fill_large|fill_thin|scene|bands\n", stderr);
    return 2;
  }
  return 0;
}
