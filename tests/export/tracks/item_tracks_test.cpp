#include "export/tracks/item_tracks.hpp"

#include <gmock/gmock.h>

#include "export/sampling/timeline.hpp"
#include "export/scripted_scene.hpp"
#include "export/tracks/jumps.hpp"

namespace anima::exports {
namespace {

using testing::Script;
using testing::scripted_scene;

std::vector<ItemTrack> sampled(Script script, int steps = 10) {
  return *item_tracks(scripted_scene("test", std::move(script)), even_times(seconds(1), steps));
}

TEST(ItemTracks, FollowAnOutlineThatChangesAtOneAddressAndOutliveIt) {
  std::vector<ItemTrack> tracks;
  {
    Outline disc;
    tracks = sampled([&](DrawList& list, float t, const Placement&) {
      disc = Outline::circle(1 + t);
      list.add({.outline = &disc, .fill = Color{t, 0, 0}});
    });
  }
  ASSERT_EQ(tracks.size(), 1U);
  for (std::size_t i = 0; i <= 10; ++i) {
    EXPECT_NEAR(tracks[0].outline[i]->bounds.max.x, 1 + i / 10.0, 1e-4);
    EXPECT_NEAR(tracks[0].fill[i].colors[0].r, i / 10.0, 1e-6);
  }
}

TEST(ItemTracks, StoreOnlyTheStretchInWhichAPropertyChanges) {
  const Outline disc = Outline::circle(1);
  const auto script = [&](DrawList& list, float t, const Placement&) {
    if (t < 0.4995F || t > 0.9F) return;
    list.add({&disc, Affine::translate({std::min(t, 0.6F), 0})});
  };
  const ItemTrack track = sampled(script, 1'000).at(0);
  EXPECT_EQ(track.matrix.stored().size(), 101U);
  EXPECT_EQ(track.fill.stored().size() + track.outline.stored().size(), 2U);
  EXPECT_EQ(track.matrix[0].e, 0.5F);
  EXPECT_EQ(track.matrix[1'000].e, 0.6F);
  EXPECT_THAT((std::array{track.opacity[0], track.opacity[499], track.opacity[500],
                          track.opacity[899], track.opacity[901], track.opacity[1'000]}),
              ::testing::ElementsAre(0, 0, 1, 1, 0, 0));
}

TEST(ItemTracks, RefuseAnOutlineWithTooManyChangingPoints) {
  std::vector<Vec2> zigzag(500);
  Outline outline;
  const auto script = [&](DrawList& list, float t, const Placement&) {
    for (std::size_t i = 0; i < zigzag.size(); ++i) {
      zigzag[i] = {static_cast<float>(i), i % 2 == 0 || t < 0.99F ? 0.F : 1.F};
    }
    if (t == 0 || t == 1) outline = Outline::polygon(zigzag);
    list.add({.outline = &outline});
  };
  const auto tracks = item_tracks(scripted_scene("test", script), even_times(seconds(1), 3'000));
  ASSERT_FALSE(tracks);
  EXPECT_THAT(tracks.error().message(), ::testing::HasSubstr("8,000,000"));
}

TEST(ItemTracks, GiveAnItemOneTrackForEachDepthHoweverOftenItReturns) {
  const Outline disc = Outline::circle(1);
  const auto script = [&](DrawList& list, float t, const Placement&) {
    const int front = static_cast<int>(t * 40) % 2;
    list.add({.outline = &disc, .index = 1 - front});
    list.add({.outline = &disc, .index = front});
  };
  EXPECT_EQ(sampled(script, 200).size(), 3U);
}

/// When, in seconds, an item at `x(t)` pixels is found to jump.
std::vector<double> jumps_of(const std::function<float(float)>& x) {
  const Outline disc = Outline::circle(10);
  const Scene scene = scripted_scene("test", [&](DrawList& list, float t, const Placement&) {
    list.add({&disc, Affine::translate({x(t), 0})});
  });
  const std::vector<Time> times = even_times(seconds(1), 120);
  std::vector<double> found;
  for (const Jump& jump : find_jumps(scene, {}, times, *item_tracks(scene, times))) {
    found.push_back((static_cast<double>(jump.sample) + jump.after) / 120);
  }
  return found;
}

TEST(Jumps, AreFoundAmidMotionAndInStepsThatFollowEachOther) {
  const auto at = [](double time) { return ::testing::DoubleNear(time, 4e-5); };
  EXPECT_THAT(jumps_of([](float t) { return 200 * t + (t < 0.777F ? 0.F : 9.F); }),
              ::testing::ElementsAre(at(0.777)));
  EXPECT_THAT(jumps_of([](float t) { return t > 0.503F && t < 0.511F ? 5.F : 0.F; }),
              ::testing::ElementsAre(at(0.503), at(0.511)));
  EXPECT_EQ(jumps_of([](float t) { return std::floor(t * 59.5F); }).size(), 59U);
}

TEST(Jumps, AreNotFoundInMotionThatIsOnlyFast) {
  EXPECT_THAT(jumps_of([](float t) { return 300 * std::sin(90 * t); }), ::testing::IsEmpty());
  EXPECT_THAT(jumps_of([](float t) { return 300 * std::sqrt(t); }), ::testing::IsEmpty());
  EXPECT_THAT(jumps_of([](float t) { return 3e4F * std::clamp(t, 0.501F, 0.503F); }),
              ::testing::IsEmpty());
}

}  // namespace
}  // namespace anima::exports
