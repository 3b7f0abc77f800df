#include <anima/asset.hpp>
#include <anima/sdl/rumble.hpp>

#include <gmock/gmock.h>

#include <cmath>
#include <vector>

#include "support/sdl_devices.hpp"

namespace anima::sdl {
namespace {

using namespace std::chrono_literals;
using ::testing::Each;
using ::testing::ElementsAre;

class Rumbling : public ::testing::Test {
 protected:
  void SetUp() override { ASSERT_NE(pad.get(), nullptr) << SDL_GetError(); }

  /// The motors' speed in percent, during each of `steps` steps of 20 ms.
  std::vector<int> felt(Rumble& rumble, int steps) const {
    std::vector<int> speeds;
    for (int i = 0; i < steps; ++i) {
      rumble.update(pad.get(), 20ms);
      EXPECT_EQ(pad.low(), pad.high());
      speeds.push_back(static_cast<int>(std::lround(pad.low() / 655.35)));
    }
    return speeds;
  }

  testing::VirtualController pad;
};

TEST_F(Rumbling, FollowsEachPulseAndRestsBetweenThem) {
  Rumble rumble;
  rumble.play({{{0ms, 0.8f, 40ms}, {80ms, 0.4f, 60ms}}});
  EXPECT_THAT(felt(rumble, 8), ElementsAre(80, 80, 0, 0, 40, 40, 40, 0));
}

TEST_F(Rumbling, TakesTheStrongestOfPulsesThatOverlap) {
  Rumble rumble;
  rumble.play({{{0ms, 0.3f, 100ms}}});
  rumble.play({{{0ms, 1.f, 40ms}}}, 20ms);
  EXPECT_THAT(felt(rumble, 6), ElementsAre(30, 100, 100, 30, 30, 0));
}

TEST_F(Rumbling, DrawsOutAShortPulseAndNeverLosesOne) {
  Rumble drawn_out;
  drawn_out.play({{{0ms, 0.5f, 1ms}}});
  EXPECT_THAT(felt(drawn_out, 3), ElementsAre(50, 50, 0));
  Rumble exact{{.shortest = 0ms}};
  exact.play({{{25ms, 0.5f, 1ms}}});
  EXPECT_THAT(felt(exact, 3), ElementsAre(0, 50, 0));
}

TEST_F(Rumbling, ScalesByItsGainUpToFullSpeed) {
  Rumble rumble{{.gain = 2}};
  rumble.play({{{0ms, 0.2f, 40ms}, {40ms, 0.9f, 40ms}, {80ms, NAN, 40ms}, {80ms, -1, 40ms}}});
  EXPECT_THAT(felt(rumble, 5), ElementsAre(40, 40, 100, 100, 0));
}

TEST_F(Rumbling, PlaysAFiguresHapticAtItsCue) {
  const Result<Library> library = parse_library(R"(format = 1
    haptic = [{ name = "knock", pulses = [[0.02, 0.6, 0.04]] }]
    clip = [{ name = "tap", duration = 1, cue = [{ name = "tap", time = 0.04, play = ["haptic"] }] }]
    figure = [{ name = "dot", clips = ["tap"], haptic = "knock", part = [{ name = "a", shape = "orb" }] }])");
  ASSERT_TRUE(library) << library.error().message();
  Rumble rumble;
  for (const Cue& cue : Player{library->figure("dot")}.update(100ms)) rumble.play(cue);
  EXPECT_THAT(felt(rumble, 6), ElementsAre(0, 0, 0, 60, 60, 0));
}

TEST_F(Rumbling, StopsWhenToldTo) {
  Rumble rumble;
  rumble.play({{{0ms, 1, 10s}}});
  EXPECT_THAT(felt(rumble, 2), Each(100));
  rumble.stop();
  EXPECT_THAT(felt(rumble, 2), Each(0));
}

TEST_F(Rumbling, StopsByItselfWhenTheGameStalls) {
  Rumble rumble;
  rumble.play({{{0ms, 1, 40ms}}});
  EXPECT_THAT(felt(rumble, 1), Each(100));
  SDL_Delay(60);
  SDL_GameControllerUpdate();
  EXPECT_EQ(pad.low(), 0);
}

TEST_F(Rumbling, LeavesTheGamesOwnRumbleAlone) {
  Rumble rumble;
  SDL_GameControllerRumble(pad.get(), 0xffff, 0xffff, 60'000);
  EXPECT_THAT(felt(rumble, 2), Each(100));
}

TEST_F(Rumbling, KeepsTimeWithNoControllerAndLeavesOutWhatDoesNotFit) {
  Rumble rumble;
  for (int i = 0; i < Rumble::max_pulses; ++i) rumble.play({{{0ms, 0.1f, 60ms}}});
  rumble.play({{{0ms, 1, 60ms}}});
  rumble.update(nullptr, 40ms);
  EXPECT_THAT(felt(rumble, 2), ElementsAre(10, 0));
}

}  // namespace
}  // namespace anima::sdl
