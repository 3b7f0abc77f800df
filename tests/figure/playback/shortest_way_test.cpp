#include "figure/rig.hpp"
#include "support/kernels.hpp"

namespace anima::testing {
namespace {

using namespace std::chrono_literals;

/// A dial with one loop for each angle, which holds it there and is named for it.
Library dial(const std::vector<int>& angles, bool listed) {
  std::string names;
  std::string clips;
  for (const int angle : angles) {
    const std::string name = std::to_string(angle);
    names += "'" + name + "',";
    clips += "[[clip]]\nname = '" + name + "'\nduration = 1\nloop = true\n" +
             "track = [{ channel = 'rotation', keys = [[0, " + name + "]] }]\n";
  }
  return library_of("[[figure]]\nname = 'dial'\npart = [{ name = 'arm', shape = 'petal' }]\n" +
                    (listed ? "clips = [" + names + "]\n" : "") + clips);
}

TEST(ShortestWay, IsTakenByAFadeBetweenAnyTwoAngles) {
  struct Case {
    int from, to;
    float halfway;
  };
  for (const bool listed : {true, false}) {
    for (const auto [from, to, halfway] :
         {Case{170, -170, 180}, {350, 408, 19}, {350, 48, 19}, {-720, 10, 5}, {10, 100, 55}}) {
      const Library library = dial({from, to}, listed);
      Player player = player_at(library, "dial", std::to_string(from), {});
      player.play(library.clip(std::to_string(to)), {.fade = 1s});
      player.update(500ms);
      EXPECT_TRUE(near(player.matrix(0), Affine::rotate(halfway))) << from << " to " << to;
      for_each_kernel([&](bool) {
        Poses poses;
        poses.pose(std::vector(20, player));
        EXPECT_TRUE(near(poses[19][0].matrix, Affine::rotate(halfway))) << from << " to " << to;
      });
    }
  }
}

TEST(ShortestWay, IsTakenToTheRestPoseAndFromAFadeThatIsUnderWay) {
  const Library library = dial({170, -170, -150, 300}, true);
  Player player = player_at(library, "dial", "300", {});
  player.stop(1s);
  player.update(500ms);
  EXPECT_TRUE(near(player.matrix(0), Affine::rotate(330)));

  player.play(library.clip("170"));
  player.play(library.clip("-170"), {.fade = 1s});
  player.update(500ms);
  player.play(library.clip("-150"), {.fade = 1s});
  player.update(500ms);
  EXPECT_TRUE(near(player.matrix(0), Affine::rotate(195)));
}

TEST(ShortestWay, IsChosenOnceSoThatAPartNeverJumps) {
  const std::vector angles{0, 100, 179, -179, -100, 260, 540, -60};
  const Library library = dial(angles, true);
  Player player{library.figure("dial")};
  std::uint32_t state = 7;
  for (int step = 0; step < 20'000; ++step) {
    const Affine before = player.matrix(0);
    state = state * 1'664'525 + 1'013'904'223;
    if (state >> 24 < 4) {
      const Time fade = std::chrono::milliseconds{400 + (state >> 8) % 300};
      player.play(library.clip(std::to_string(angles[(state >> 12) % 8])), {.fade = fade});
    }
    player.update(1ms);
    ASSERT_TRUE(near(PartPose{player.matrix(0)}, PartPose{before}, 0.1f)) << step;
  }
}

}  // namespace
}  // namespace anima::testing
