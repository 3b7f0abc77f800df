#include "race_rivals.hpp"

#include <cstdio>
#include <cstdlib>

namespace anima::bench {
namespace {

void require_alike(const std::string& name, std::span<const std::uint32_t> theirs,
                   std::span<const std::uint32_t> ours, const Rules& rules) {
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
  require(sum / count < rules.most_mean && far_off / count < rules.most_far_off,
          name + " drew the same picture");
}

}  // namespace

double race_rivals(Screen& screen, const Contender& ours, const DrawList& list,
                   const Rules& rules) {
  std::vector<Contender> contenders{ours};
  const auto enter = [&](const char* name, Rival rival, Edge edge) {
    contenders.push_back({name, rival(list, screen.surface(), edge), [&] { screen.clear(); }});
  };
#ifdef ANIMA_HAS_BLEND2D
  enter("Blend2D", rules.strokes ? stroke_with_blend2d : with_blend2d, rules.edge);
  if (rules.edge == Edge::curves) enter("Blend2D on polygons", with_blend2d, Edge::polygons);
#else
  std::puts("  Blend2D, the fastest rival, is absent: CMake did not find it");
#endif
  if (!rules.gradients && !rules.strokes) enter("AGG", with_agg, rules.edge);
  enter("Qt QPainter", rules.strokes ? stroke_with_qt : with_qt, rules.edge);
  enter("Cairo", rules.strokes ? stroke_with_cairo : with_cairo, rules.edge);

  std::vector<std::uint32_t> our_picture;
  for (const Contender& contender : contenders) {
    contender.prepare();
    contender.run();
    if (our_picture.empty()) {
      our_picture = screen.pixels;
    } else {
      // Blend2D's radial gradients lie a fraction of a pixel off, which shows in the smallest.
      Rules allowed = rules;
      if (rules.gradients && contender.name == "Blend2D") allowed.most_far_off = 0.005;
      require_alike(contender.name, screen.pixels, our_picture, allowed);
    }
  }
  const auto shapes = static_cast<double>(list.items().size());
  return print_table(contenders, race(contenders, rules.repeats), shapes, "shape");
}

}  // namespace anima::bench
