#include <set>

#include "figure/animator/puppet.hpp"

namespace anima::testing {
namespace {

using namespace std::chrono_literals;

class Overrides : public ::testing::Test {
 protected:
  [[nodiscard]] std::vector<int> indices() const {
    std::vector<int> drawn;
    for (const DrawItem& item : items_of(animator)) drawn.push_back(item.index);
    return drawn;
  }

  Library library = library_of(puppet_figure("clips = 'stand'") + puppet_clips + R"(
[[figure]]
name = "sword"
part = [{ name = "grip", shape = "orb" }, { name = "blade", shape = "petal", y = -2, opacity = 0.5 }]
)");
  Animator animator{library.figure("puppet")};
};

TEST_F(Overrides, AnAdjustmentCombinesWithTheClipsUntilItIsCleared) {
  animator.adjust("body", {.x = 2, .scale = 2, .opacity = 0.5f});
  animator.update(1s);
  EXPECT_TRUE(near({animator.matrix("arm"), animator.opacity("arm")}, {{2, 0, 0, 2, 9, 4}, 0.5f}));
  EXPECT_TRUE(near(animator.matrix("tuft"), {2, 0, 0, 2, 3, -2}));
  animator.clear("body");
  EXPECT_EQ(animator.matrix("arm"), Affine::translate({4, 2}));
}

TEST_F(Overrides, PlaceAndAimMoveTheFinishedPartAndCarryItsDescendants) {
  animator.aim("arm", {15, 5});
  animator.place("arm", {5, 5});
  EXPECT_TRUE(near(animator.matrix("hand"), Affine::translate({5, 6}) * Affine::rotate(90)));
  animator.place("hand", {-1, -1});
  animator.place("body", {100, 0});
  EXPECT_TRUE(near(animator.matrix("arm"), Affine::translate({5, 5}) * Affine::rotate(90)));
  EXPECT_TRUE(near(animator.matrix("tuft"), Affine::translate({100, -1})));
}

TEST_F(Overrides, APaintRecoloursEveryPartAndStopThatUsesIt) {
  const Color gold = Color::hex(0xffd700);
  const std::vector<DrawItem> before = items_of(animator);
  animator.set_paint("sHirt", gold);
  std::vector<DrawItem> items = items_of(animator);
  EXPECT_EQ(items[0].fill,
            Fill(Gradient::linear, {Color::hex(0x0000ff), gold, Color::hex(0x008000)}));
  EXPECT_EQ(items[1].fill, Fill(gold));
  EXPECT_EQ(items[2].fill, Fill(Gradient::linear, {gold, Color{0, 0, 0}}));
  animator.set_paint(animator.figure().find_paint("trim"), Color{1, 1, 1});
  EXPECT_EQ(items_of(animator)[2].fill, Fill(Color{1, 1, 1}));
  animator.clear_paint("trim");
  animator.clear_paint("shirt");
  EXPECT_TRUE(same_items(items_of(animator), before));
}

TEST_F(Overrides, AHiddenPartAndItsDescendantsArePosedButNeitherDrawnNorTouched) {
  EXPECT_EQ(animator.part_at({4, 2}), 1);
  animator.show("arm", false);
  EXPECT_EQ(indices(), (std::vector{3, 0}));
  EXPECT_FALSE(animator.contains({4, 2}));
  EXPECT_EQ(animator.matrix("hand"), Affine::translate({5, 2}));
  animator.show("body", false);
  animator.show("arm", true);
  EXPECT_TRUE(indices().empty());
  animator.show("body", true);
  EXPECT_EQ(indices(), (std::vector{3, 0, 1}));
}

TEST_F(Overrides, AnAttachmentIsDrawnAtItsPartsDepthUnderItsMatrix) {
  animator.attach("hand", library.figure("sword"));
  animator.attach("tuft", library.figure("sword"));
  animator.adjust("hand", {.rotation = 90, .opacity = 0.5f});
  const std::vector<DrawItem> items = items_of(animator);
  // The tail, the body, the tuft's sword, the hand's, and the arm.
  ASSERT_EQ(items.size(), 7);
  EXPECT_TRUE(near({items[5].matrix, items[5].opacity},
                   {Affine::translate({7, 2}) * Affine::rotate(90), 0.25f}));
  EXPECT_EQ(items[6].index, 1);
  const std::vector<int> drawn = indices();
  EXPECT_EQ(std::set(drawn.begin(), drawn.end()).size(), 7);
  animator.show("arm", false);
  animator.detach("tuft");
  EXPECT_EQ(indices(), (std::vector{3, 0}));
}

Library swinging(const std::string& sway, const std::string& space = "figure") {
  return library_of(R"(
[[figure]]
name = "pendant"
clips = "nod"
burst = "drops"
part = [{ name = "root" }, { name = "stalk", sway = { )" +
                    sway + R"( } }, { name = "tip", parent = "stalk", y = -1, sway = {} }]

[[clip]]
name = "nod"
duration = 1
loop = true
cue = { time = 0.5, play = "burst" }

[[clip]]
name = "shake"
duration = 0.4
loop = true
track = { channel = "x", keys = [[0, 0], [0.13, 0.5], [0.4, 0]] }

[[burst]]
name = "drops"
shape = "orb"
count = 1
life = 0.9
speed = 0
space = ")" + space +
                    "\"");
}

TEST(Sway, IsADampedSpringOfItsPeriodAndSettlesOnTheClipsPose) {
  const Library library = swinging("period = 0.8, damping = 0.2");
  Animator animator{library.figure("pendant")};
  animator.move_to({.at = {500, 0}, .scale = 10});
  // The root moves at a unit a second. The mass's offset u obeys u'' + 2ζωu' + ω²u = -2ζω.
  const double pulse = tau / 0.8;
  const double rate = 0.2 * pulse;
  const double swing = pulse * std::sqrt(1 - 0.2 * 0.2);
  const double steady = -2 * 0.2 / pulse;
  for (int frame = 1; frame <= 90; ++frame) {
    const double t = frame / 60.0;
    animator.move_to({.at = {static_cast<float>(500 + 10 * t), 0}, .scale = 10});
    animator.update();
    const double u =
        steady + std::exp(-rate * t) * (-steady * std::cos(swing * t) +
                                        (-1 - rate * steady) / swing * std::sin(swing * t));
    ASSERT_NEAR(degrees_of(animator.matrix("stalk")), std::atan(u) * 180 / pi, 0.02) << t;
  }
  animator.update(1h);
  EXPECT_TRUE(near(animator.matrix("tip"), Affine::translate({0, -1})));
}

TEST(Sway, OnePathGivesOneSwingAtAnyFrameRate) {
  const Library library = swinging("period = 0.3, damping = 0.1, limit = 180");
  const auto swings_at = [&](int hz) {
    Animator animator{library.figure("pendant")};
    animator.play(library.clip("shake"));
    animator.teleport({});
    std::vector<float> angles;
    for (int frame = 1; frame <= 2 * hz; ++frame) {
      const float t = static_cast<float>(frame) / static_cast<float>(hz);
      animator.move_to({.at = {3 * std::abs(t - 1) - 3, t}, .rotation = 20 * t});
      animator.update(frames(1, hz));
      if (frame % (hz / 6) == 0) angles.push_back(degrees_of(animator.matrix("tip")));
    }
    return angles;
  };
  const std::vector<float> wanted = swings_at(60);
  EXPECT_GT(std::ranges::max(wanted) - std::ranges::min(wanted), 40);
  for (const int hz : {30, 144}) {
    const std::vector<float> got = swings_at(hz);
    for (std::size_t i = 0; i < wanted.size(); ++i) EXPECT_NEAR(got[i], wanted[i], 0.1f) << hz;
  }
}

TEST(Sway, KeepsItsLimitIgnoresATeleportAndIsLessUnderReduceMotion) {
  const Library library = swinging("limit = 20");
  Animator animator{library.figure("pendant")};
  animator.move_to({.at = {40, 0}});
  animator.update();
  animator.teleport({.at = {-40, 0}});
  animator.update();
  EXPECT_EQ(degrees_of(animator.matrix("stalk")), 0);
  animator.move_to({.at = {-30, 0}});
  animator.update();
  EXPECT_NEAR(degrees_of(animator.matrix("stalk")), -20, 1e-3f);
  animator.set_reduce_motion(true);
  EXPECT_NEAR(degrees_of(animator.matrix("stalk")), -7, 1e-3f);
  EXPECT_EQ(Player{library.figure("pendant")}.matrix("stalk"), Affine{});
}

TEST(WorldBurst, StaysWhereItWasThrown) {
  for (const auto& [space, wanted] : {std::pair{"world", 105.f}, {"figure", 200.f}}) {
    const Library library = swinging("", space);
    Animator animator{library.figure("pendant")};
    animator.move_to({.at = {100, 0}, .scale = 2});
    animator.move_to({.at = {110, 0}, .scale = 2});
    animator.update(1s);
    const Placement now{.at = {200, 7}, .scale = 3, .rotation = 40, .flip = true};
    animator.teleport(now);
    DrawList list;
    list.add(animator, now);
    ASSERT_EQ(list.items().size(), 1);
    EXPECT_NEAR(list.items()[0].matrix.e, wanted, 1e-3f);
  }
}

}  // namespace
}  // namespace anima::testing
