#include "library/packing.hpp"
#include "support/allocations.hpp"
#include "support/kernels.hpp"

namespace anima::testing {
namespace {

using namespace std::chrono_literals;
using detail::LibraryAccess;

TEST(Library, GivesEmptyHarmlessHandlesForMissingNames) {
  const Library library;
  const Figure figure = library.figure("moth");
  EXPECT_FALSE(figure);
  EXPECT_EQ(figure.name(), "");
  EXPECT_EQ(figure.part_count(), 0);
  EXPECT_EQ(figure.find_part("wing"), -1);
  EXPECT_FALSE(figure.clip("wake"));
  EXPECT_EQ(figure.length(library.clip("wake")), Time{});
  EXPECT_FALSE(library.voice("pop"));
  EXPECT_TRUE(library.haptic("tap").empty());
}

TEST(Library, KeepsItsHandlesAndListsValidWhenItIsMoved) {
  auto first = std::make_unique<Library>(fixture_source());
  const Player player = player_at(*first, "beacon", "flare", 600ms);
  const std::vector<DrawItem> before = items_of(player);
  const Library second = std::move(*first);
  first.reset();
  EXPECT_EQ(second.figure("beacon"), player.figure());
  EXPECT_TRUE(same_items(items_of(player), before, 0));
}

TEST(Library, HasPlayersCarryOnAtTheSameTimeWithNewData) {
  Library library = fixture_source();
  Player player = player_at(library, "beacon", "sway", 1750ms);
  Player fading = player;
  fading.play(library.clip("flare"), {.fade = 2s});
  fading.update(600ms);
  const Library next = library_of(R"(
[[figure]]
name = "beacon"
clips = ["sway"]
part = [{ name = "stump", shape = "orb" }]

[[clip]]
name = "sway"
duration = 1
loop = true
track = [{ channel = "x", keys = [[0, 0], [1, 1, "linear"]] }]
)");
  LibraryAccess::assign(library, LibraryAccess::listed(next));
  EXPECT_FLOAT_EQ(player.matrix("stump").e, 0.75f);
  Poses poses;
  poses.pose(std::array{player, player, fading});
  EXPECT_FLOAT_EQ(poses[1][0].matrix.e, 0.75f);
  EXPECT_EQ(poses[2].size(), 1);
  player.update(125ms);
  EXPECT_EQ(player.time(), Time{875ms});
  EXPECT_FALSE(library.clip("flare"));
  EXPECT_EQ(fading.clip().name(), "flare");
}

TEST(SteadyFrame, OfUpdateListPixelsAndMixAllocatesNothing) {
  const Bytes bytes = pack_of(builtin_library());
  const Library library = must_load(Library::from_pack(bytes));
  std::vector<Player> cast;
  std::vector<Placement> placements;
  for (std::size_t i = 0; i < 24; ++i) {
    cast.emplace_back(library.figures()[i / 2 * 9 % library.figures().size()]);
    placements.push_back({.at = {static_cast<float>(i) * 7, 48}, .scale = 12});
  }

  for_each_kernel([&](bool) {
    std::vector<Player> players = cast;
    Mixer mixer;
    DrawList list;
    Rasterizer rasterizer;
    std::vector<std::uint32_t> pixels(160 * 96);
    std::vector<std::uint8_t> bits(160 / 8 * 96);
    std::vector<float> samples(2 * 800);
    float loudest = 0;
    const auto play_scene = [&] {
      std::ranges::copy(cast, players.begin());
      for (std::size_t frame = 0; frame < 48; ++frame) {
        players[frame / 2].play(library.clip(frame % 2 ? "release" : "wake"), {.fade = 80ms});
        players[frame / 2].queue(library.clip("flutter"));
        for (Player& player : players) {
          for (const Cue& cue : player.update(frames(2))) mixer.play(cue);
        }
        list.clear();
        list.add(players.front(), {.at = {80, 48}, .scale = 24});
        list.add(players, placements);
        rasterizer.draw(list, Surface{.pixels = pixels.data(), .width = 160, .height = 96});
        rasterizer.draw(list, OneBitSurface{.bits = bits.data(), .width = 160, .height = 96});
        mixer.render(samples);
        loudest = std::max(loudest, std::ranges::max(samples));
      }
    };
    const std::size_t at_first = allocations();
    play_scene();
    const std::size_t once_grown = allocations();
    play_scene();
    EXPECT_EQ(allocations(), once_grown);
    EXPECT_GT(once_grown, at_first);
    EXPECT_GT(loudest, 0.01f);
    EXPECT_NE(pixels[48 * 160 + 80], 0);
  });
}

}  // namespace
}  // namespace anima::testing
