#include <random>

#include "figure/model.hpp"
#include "figure/rig.hpp"
#include "support/kernels.hpp"

namespace anima::testing {
namespace {

using namespace std::chrono_literals;
using std::chrono::milliseconds;

/// Holds every way of posing to the model, on times that often fall exactly on a key.
void expect_poses_of(const Model& model, int player_count, float tolerance) {
  const Library library = library_of(model.toml());
  const int part_count = library.figure("model").part_count();
  std::vector<Player> players;
  std::vector<PartPose> wanted;
  for (int i = 0; i < player_count; ++i) {
    const int ms = i * 70 + (i % 4 == 3 ? 3 : 0);
    Player& player = players.emplace_back(player_at(library, "model", "move", milliseconds{ms}));
    player.set_reduce_motion(i % 5 == 4);
    for (int part = 0; part < part_count; ++part) {
      wanted.push_back(model.pose(part, ms, player.reduce_motion()));
      ASSERT_TRUE(near(pose_of(player, part), wanted.back(), tolerance)) << ms << " ms, p" << part;
    }
  }
  for_each_kernel([&](bool) {
    Poses poses;
    poses.pose(players);
    Poses alone;
    for (int i = 0; i < player_count * part_count; ++i) {
      if (i % part_count == 0) alone.pose({&players[i / part_count], 1});
      for (const PartPose& got :
           {poses[i / part_count][i % part_count], alone[0][i % part_count]}) {
        ASSERT_TRUE(near(got, wanted[i], tolerance))
            << "player " << i / part_count << ", p" << i % part_count;
      }
    }
  });
}

TEST(Poses, RandomFiguresFollowTheFormatsRules) {
  for (int seed = 0; seed < 60; ++seed) {
    SCOPED_TRACE(seed);
    // The model's times are exact, and a float's are not: steep curves show it.
    expect_poses_of(Model(seed, 1 + seed % 13), 2 + seed * 3, 1e-3f);
  }
}

TEST(Poses, LongChainsOfDifferentLagsFollowThemToo) {
  for (const int length : {20, 60, 120}) expect_poses_of(Model(length, length, true), 3, 2e-3f);
}

TEST(Poses, OneFiguresBezierEasesAreSolvedInLanesAsTheyAreOneByOne) {
  std::mt19937 random{3};
  const auto handle = [&](int low, int high) {
    const int tenths = low + static_cast<int>(random() % (high - low + 1));
    return std::to_string(tenths / 10.0);
  };
  std::vector<std::string> eases{"0, 1, 0, 1", "1, 0, 1, 0", "0, 0, 1, 1", "1, 0, 0, 1"};
  while (eases.size() < 150) {
    eases.push_back(handle(0, 10) + ',' + handle(-10, 20) + ',' + handle(0, 10) + ',' +
                    handle(-10, 20));
  }
  std::string parts = "{ name = 'root' },";
  std::string tracks;
  for (std::size_t i = 0; i < eases.size(); ++i) {
    const std::string name = "'p" + std::to_string(i) + "'";
    parts += "{ name = " + name + " },";
    tracks += "{ part = " + name + ", channel = 'x', keys = [[0, 0], [1, 1, 'cubic-bezier(" +
              eases[i] + ")']] },\n";
  }
  const Library library =
      library_of("[[figure]]\nname = 'f'\nclips = ['c']\npart = [" + parts +
                 "]\n[[clip]]\nname = 'c'\nduration = 1\ntrack = [" + tracks + "]");
  for_each_kernel([&](bool) {
    Poses poses;
    for (const double t : {0.0, 1e-7, 1e-4, 0.01, 0.2, 0.45, 0.5, 0.51, 0.8, 0.999, 1.0}) {
      const Player player = player_at(library, "f", "c", seconds(t));
      poses.pose({&player, 1});
      for (std::size_t i = 0; i < eases.size(); ++i) {
        const Ease curve = *parse_ease("cubic-bezier(" + eases[i] + ")");
        ASSERT_NEAR(poses[0][i + 1].matrix.e, curve(static_cast<float>(player.time().seconds())),
                    1e-5f)
            << eases[i] << " at " << t;
      }
    }
  });
}

TEST(Poses, ACrowdInTheMiddleOfFadesIsPosedAsEachPlayerIsAlone) {
  const Library library = builtin_library();
  std::vector<Player> players;
  for (int i = 0; i < 300; ++i) {
    Player& player = players.emplace_back(library.figure(i % 2 == 0 ? "hare" : "jellyfish"));
    player.set_reduce_motion(i % 7 == 0);
    if (i % 5 == 0) player.stop();
    player.update(frames(i));
    if (i % 3 == 0) player.stop(2s);
    if (i % 3 != 0) player.play(library.clip("wake"), {.fade = 2s, .hold = true});
    player.update(frames(i % 100));
  }
  for_each_kernel([&](bool) {
    Poses poses;
    poses.pose(players);
    for (std::size_t i = 0; i < players.size(); ++i) {
      for (int part = 0; part < players[i].figure().part_count(); ++part) {
        ASSERT_TRUE(near(poses[i][part], pose_of(players[i], part))) << i << ", part " << part;
      }
    }
  });
}

TEST(Poses, AClipThatIsNotListedMovesAFigureAsItDoesOneThatListsIt) {
  const std::string parts = R"(part = [
  { name = "root" }, { name = "leg", repeat = 9, x = "i" }, { name = "toe", parent = "leg", repeat = 9, lag = 0.1 },
  { name = "tail", repeat = 5, chain = true, y = 1, lag = 0.05 },
]
)";
  std::string tracks;
  for (const char* part : {"leg", "t*", "*.3", "*e*", "**", "toe.4", "*l.*", "*o*"}) {
    tracks += "{ part = '" + std::string{part} +
              "', channel = 'x', stagger = 0.02, keys = [[0, 0], [1, 1, 'linear']] },";
  }
  const Library library = library_of(
      "[[figure]]\nname = 'lists'\nclips = ['c']\n" + parts + "[[figure]]\nname = 'not'\n" + parts +
      "[[clip]]\nname = 'c'\nduration = 1\ntrack = [" + tracks + "]");
  const std::array players{player_at(library, "lists", "c", 800ms),
                           player_at(library, "not", "c", 800ms)};
  EXPECT_EQ(players[1].figure().length(library.clip("c")),
            players[0].figure().length(library.clip("c")));
  Poses poses;
  poses.pose(players);
  for (int part = 0; part < players[0].figure().part_count(); ++part) {
    EXPECT_TRUE(near(poses[1][part], poses[0][part])) << part;
    EXPECT_TRUE(near(pose_of(players[1], part), poses[0][part])) << part;
  }
}

/// Every figure several times over, in different clips, some fading, reduced, stopped or empty.
std::vector<Player> mixed_crowd(const Library& library) {
  std::vector<Player> players;
  for (std::size_t round = 0; round < 24; ++round) {
    for (const Figure& figure : library.figures()) {
      Player& player = players.emplace_back(figure);
      const Clip clip = figure.clips()[round % figure.clips().size()];
      player.play(clip, {.fade = round % 7 == 0 ? 10s : 0s, .hold = true});
      player.set_reduce_motion(round % 5 == 0);
      player.update(frames(static_cast<double>(round * 2 + players.size() % 9)));
      if (round == 11) player.stop();
    }
    players.emplace_back();
  }
  return players;
}

TEST(Poses, EveryKernelGivesWhatEachPlayerOfAMixedCrowdGivesAlone) {
  const Library library = builtin_library();
  const std::vector<Player> players = mixed_crowd(library);
  for_each_kernel([&](bool) {
    Poses poses;
    poses.pose(players);
    ASSERT_EQ(poses.size(), players.size());
    for (std::size_t i = 0; i < players.size(); ++i) {
      const Figure figure = players[i].figure();
      ASSERT_EQ(poses[i].size(), figure.part_count());
      for (int part = 0; part < figure.part_count(); ++part) {
        ASSERT_TRUE(near(poses[i][part], pose_of(players[i], part)))
            << figure.name() << ' ' << figure.part_name(part);
      }
    }
  });
}

TEST(Poses, AreReplacedByTheNextAndEmptyPastTheEnd) {
  const Library library = library_of(Model(1, 5).toml());
  const std::vector<Player> players(40, Player{library.figure("model")});
  Poses poses;
  EXPECT_TRUE(poses[0].empty());
  poses.pose(players);
  poses.pose(std::span{players}.first(2));
  EXPECT_EQ(poses.size(), 2);
  EXPECT_EQ(poses[1].size(), 5);
  EXPECT_TRUE(poses[2].empty());
  poses.pose({});
  EXPECT_EQ(poses.size(), 0);
}

TEST(Poses, AListOfManyPlayersIsTheListOfEachInTurn) {
  const Library library = builtin_library();
  const std::vector<Player> players = mixed_crowd(library);
  std::vector<Placement> placements;
  DrawList one_by_one;
  for (std::size_t i = 0; i + 3 < players.size(); ++i) {
    const auto n = static_cast<float>(i % 10);
    placements.push_back({.at = {n, -n}, .rotation = 30 * n, .opacity = n / 8, .flip = i % 3 == 0});
    one_by_one.add(players[i], placements.back());
  }
  // A part on the edge of being invisible may be left out of either.
  const auto visible = [](const DrawList& list) {
    std::vector<DrawItem> items(list.items().begin(), list.items().end());
    std::erase_if(items, [](const DrawItem& item) { return item.opacity < 1e-5f; });
    return items;
  };
  for_each_kernel([&](bool) {
    DrawList together;
    together.add(players, placements);
    EXPECT_TRUE(same_items(visible(together), visible(one_by_one)));
  });
}

}  // namespace
}  // namespace anima::testing
