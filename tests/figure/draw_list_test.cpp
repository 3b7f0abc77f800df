#include "figure/rig.hpp"

namespace anima::testing {
namespace {

using namespace std::chrono_literals;
using Role = DrawItem::Role;

const std::string lamp = R"(
[[figure]]
name = "lamp"
glow = "#ff8000"
burst = "spark"
part = [
  { name = "glass", shape = "orb", depth = 1, scale = 2, highlight = true },
  { name = "hook" },
  { name = "wick", shape = "orb", radius = 0.5, depth = 1, y = 1.5, opacity = 0.5 },
  { name = "back", shape = "orb", depth = -1, fill = ["red", "blue"], highlight = true },
  { name = "unlit", shape = "orb", opacity = 0 },
]

[[burst]]
name = "spark"
shape = "orb"
count = 1
life = 1
speed = 1

[[clip]]
name = "lift"
duration = 1
track = [{ channel = "y", keys = [[0, -3]] }, { channel = "opacity", keys = [[0, 0.5]] }]
cue = [{ time = 0, name = "spark", play = ["burst"] }]
)";

TEST(DrawList, HoldsTheHaloThenBodiesByDepthThenHighlightsAndParticles) {
  const Library library = library_of(lamp);
  std::vector<std::pair<Role, int>> order;
  for (const DrawItem& item : items_of(player_at(library, "lamp", "lift", 500ms))) {
    order.emplace_back(item.role, item.index);
  }
  const decltype(order) wanted{{Role::halo, 0},    {Role::body, 3},      {Role::body, 0},
                               {Role::body, 2},    {Role::highlight, 3}, {Role::highlight, 0},
                               {Role::particle, 0}};
  EXPECT_EQ(order, wanted);
}

TEST(DrawList, TheHaloFollowsTheRootAndFadesOutAtOnePointEightReaches) {
  const Library library = library_of(lamp);
  EXPECT_NEAR(library.figure("lamp").reach(), 4, 1e-3f);
  const DrawItem halo = items_of(player_at(library, "lamp", "lift", {})).front();
  EXPECT_TRUE(near({halo.matrix, halo.opacity}, {{7.2f, 0, 0, 7.2f, 0, -3}, 0.5f}, 1e-3f));
  EXPECT_EQ(halo.fill.gradient, Gradient::radial);
  EXPECT_EQ(halo.fill.colors[halo.fill.count - 1], Color::hex(0xff8000, 0));
}

TEST(DrawList, ATintMixesEveryColourAndKeepsItsAlpha) {
  const Library library = library_of(lamp);
  const Player player = player_at(library, "lamp", "lift", 500ms);
  const std::vector<DrawItem> plain = items_of(player);
  const std::vector<DrawItem> tinted = items_of(player, {.tint = {0, 1, 0.5f, 0.25f}});
  ASSERT_EQ(tinted.size(), plain.size());
  for (std::size_t i = 0; i < plain.size(); ++i) {
    for (std::size_t stop = 0; stop < plain[i].fill.count; ++stop) {
      const Color was = plain[i].fill.colors[stop];
      const Color is = tinted[i].fill.colors[stop];
      EXPECT_NEAR(is.r, 0.75f * was.r, 1e-6f);
      EXPECT_NEAR(is.g, 0.75f * was.g + 0.25f, 1e-6f);
      EXPECT_NEAR(is.b, 0.75f * was.b + 0.125f, 1e-6f);
      EXPECT_EQ(is.a, was.a);
    }
  }
}

TEST(DrawList, APlacementFlipsScalesTurnsMovesAndFades) {
  const Library library = library_of(lamp);
  const Player player = at_rest(library.figure("lamp"));
  const DrawItem wick =
      items_of(player,
               {.at = {100, 50}, .scale = 10, .rotation = 90, .opacity = 0.5f, .flip = true})
          .at(3);
  EXPECT_TRUE(near({wick.matrix, wick.opacity}, {{0, -20, -20, 0, 70, 50}, 0.25f}));
  EXPECT_TRUE(items_of(player, {.opacity = 0}).empty());
  EXPECT_TRUE(items_of(player, {.opacity = std::nanf("")}).empty());
}

}  // namespace
}  // namespace anima::testing
