#include "export/tracks/trims.hpp"

#include <gtest/gtest.h>

#include <array>
#include <cstdlib>
#include <random>

#include "export/raster/painter.hpp"
#include "export/sampling/timeline.hpp"
#include "export/scripted_scene.hpp"
#include "shape/path/path_access.hpp"

namespace anima::exports {
namespace {

/// Strokes the tracks as a player would, which starts the dashes where the trim does.
void play_strokes(std::span<const ItemTrack> tracks, std::size_t sample, TrimSupport support,
                  DrawList& list) {
  for (const ItemTrack& track : tracks) {
    if (track.opacity[sample] == 0) continue;
    play_strokes(track.layers, sample, support, list);
    if (track.is_group()) continue;
    const Contours& line = *track.outline[sample];
    const StrokeSample& stroke = track.stroke[sample];
    if (stroke.trimmed()) {
      EXPECT_EQ(support, TrimSupport::one_contour);
      EXPECT_EQ(line.ends.size(), 1U);
    }
    Path left;
    left.set_cut(detail::PathAccess::borrow({line.points, line.ends}),
                 {.trim_start = stroke.trim_start,
                  .trim_end = stroke.trim_end,
                  .trim_offset = stroke.trim_offset});
    list.add_stroke(left,
                    {stroke.width, stroke.cap, stroke.join, 4, stroke.dash, stroke.dash_offset},
                    {.matrix = track.matrix[sample]});
  }
}

/// Two edges that lie on each other make a pixel up to half darker, which does not count.
int pixels_apart(const DrawList& a, const DrawList& b) {
  Painter painter{{.width = 64, .height = 64}};
  const std::vector<std::uint32_t> first = painter.paint(a).pixels;
  int count = 0;
  for (std::size_t i = 0; const std::uint32_t pixel : painter.paint(b).pixels) {
    count += std::abs(unpack(pixel).a - unpack(first[i++]).a) > 160 ? 1 : 0;
  }
  return count;
}

TEST(Trims, LeaveTheSamePictureInWhatAFormatHas) {
  std::mt19937 random{16};
  const auto any = [&](float low, float high) {
    return low + (high - low) * static_cast<float>(random() % 10'000) / 10'000;
  };
  const auto point = [&] { return Vec2{any(4, 60), any(4, 60)}; };
  const std::vector<Time> times = even_times(seconds(1), 5);
  for (int trial = 0; trial < 60; ++trial) {
    Path path;
    for (int contour = 0; contour <= trial % 3; ++contour) {
      path.move_to(point()).line_to(point());
      const std::array curve{point(), point(), point()};
      path.cubic_to(curve[0], curve[1], curve[2]);
      if (random() % 2 == 0) path.close();
    }
    const std::array dash{any(5, 15), any(5, 15), any(5, 15)};
    const std::array moves{any(0, 0.4F), any(0.3F, 1), trial % 5 == 0 ? 0 : any(-3, 3)};
    const Scene scene =
        testing::scripted_scene("test", [&](DrawList& list, float t, const Placement&) {
          list.add_stroke(path,
                          {.width = 3,
                           .cap = LineCap::round,
                           .join = LineJoin::round,
                           .dash = std::span(dash).first(trial % 4),
                           .dash_offset = 7 * t,
                           .trim_start = moves[0] * t,
                           .trim_end = 1 - moves[1] * (1 - t),
                           .trim_offset = moves[2] * t},
                          {});
        });
    for (const TrimSupport support : {TrimSupport::none, TrimSupport::one_contour}) {
      std::vector<ItemTrack> tracks = *item_tracks(scene, times);
      resolve_trims(tracks, times.size(), support);
      for (std::size_t sample = 0; sample < times.size(); ++sample) {
        DrawList drawn;
        scene.draw(drawn, times[sample]);
        DrawList played;
        play_strokes(tracks, sample, support, played);
        // Less than a dot, which a sliver at the very end of a line would be.
        EXPECT_LE(pixels_apart(drawn, played), 5)
            << "trial " << trial << ", sample " << sample << ", support " << int(support);
      }
    }
  }
}

}  // namespace
}  // namespace anima::exports
