// The examples of docs/animator.md.

#include "figure/animator/puppet.hpp"
#include "support/files.hpp"

namespace anima::testing {
namespace {

using namespace std::chrono_literals;

class AnimatorManual : public ::testing::Test {
 protected:
  /// The manual's TOML that begins with that comment.
  static Library toml_of(const std::string& file) {
    const std::string page = read_file(source_path("docs/animator.md"));
    const std::size_t begin = page.find("# " + file);
    return library_of(page.substr(begin, page.find("```", begin) - begin));
  }

  Library library = builtin_library();
  Mixer mixer;
  DrawList list;
  Time step = frames(1);
};

TEST_F(AnimatorManual, InAGame) {
  const Vec2 pointer{3, -3};
  const Vec2 ground{0.3f, -0.3f};
  // clang-format off
  Animator hero{library.figure("hero")};  // runs the figure's machine, or else its idle
  hero.set("speed", 2.5f);
  hero.set("grounded", true);
  hero.fire("attack");
  hero.aim("head", pointer);              // a point in the figure's units
  hero.place("left_foot_goal", ground);
  hero.adjust("torso", {.rotation = 8});
  hero.set_paint("shirt", Color::hex(0xd04848));
  hero.show("helmet", false);

  for (const Cue& cue : hero.update(step)) mixer.play(cue);
  list.add(hero, {.at = {120, 80}, .scale = 24, .tint = {1, 1, 1, 0.6f}});
  const Affine hand = hero.matrix("hand");
  // clang-format on
  EXPECT_EQ(hero.layer("arms").state(), "slash");
  EXPECT_NEAR(length(hero.matrix("left_foot") * Vec2{} - ground), 0, 1e-4f);
  EXPECT_LT(hand.f, 0);
  EXPECT_GT(list.items().size(), 20);
}

TEST_F(AnimatorManual, RunAndAttackAtOnce) {
  Animator hero{library.figure("hero")};
  const InputId speed = hero.figure().find_input("speed");  // looked up once
  int strikes = 0;
  hero.set(speed, 4);
  hero.fire("attack");
  for (int frame = 0; frame < 30; ++frame) {
    for (const Cue& cue : hero.update()) strikes += cue.name == "strike" ? 1 : 0;
  }
  EXPECT_EQ(strikes, 1);
  EXPECT_EQ(hero.clip().name(), "run");

  Animator moth{library.figure("moth")};
  const Layer wobble = moth.add_layer({.mode = LayerMode::add, .weight = 0.5f});
  wobble.play(library.clip("flutter"), {.fade = 100ms});
  EXPECT_EQ(moth.layer(1).clip().name(), "flutter");
}

TEST_F(AnimatorManual, LookAtThePointerWithFeetOnASlope) {
  Animator hero{library.figure("hero")};
  const Vec2 mouse{52, 30};
  const float slope = 0.3f;
  const Placement placement{.at = {120, 80}, .scale = 24, .flip = true};
  hero.aim("head", placement.to_figure(mouse));
  const Vec2 sight = placement.to_figure(mouse) - hero.matrix("head") * Vec2{};
  EXPECT_NEAR(degrees_of(hero.matrix("head")), std::atan2(sight.y, sight.x) * 180 / pi, 1e-2f);

  hero.update(step);
  hero.adjust("hips", {.y = 0.3f * std::abs(slope)});  // so that the lower foot can reach
  for (const char* goal : {"left_foot_goal", "right_foot_goal"}) {
    hero.clear(goal);
    const float x = hero.matrix(goal).e;  // where the clips have it
    hero.adjust(goal, {.y = slope * x, .rotation = std::atan(slope) * 180 / pi});
  }
  for (const char* foot : {"left_foot", "right_foot"}) {
    const Affine m = hero.matrix(foot);
    EXPECT_NEAR(m.f + 0.1f, slope * m.e, 1e-4f);
    EXPECT_NEAR(m.b / m.a, slope, 1e-4f);
  }
}

TEST_F(AnimatorManual, HitFlashEquipmentAndACutscene) {
  Animator hero{library.figure("hero")};
  Tweener tweens;
  float flash = 0;
  hero.fire("hit");
  tweens.play(from_to(&flash, 1.f, 0.f, 200ms));
  tweens.update(0s);

  // Each frame:
  list.add(hero, {.at = {120, 80}, .scale = 24, .tint = {1, 1, 1, flash}});
  tweens.update(100ms);
  EXPECT_FLOAT_EQ(flash, 0.5f);

  const std::size_t before = list.items().size();
  hero.show("helmet", false);  // the cap is under it
  hero.show("sword", false);
  hero.attach("hand", library.figure("blossom"));
  hero.set_paint("cape", Color::hex(0x5a3fa0));
  EXPECT_NE(items_of(hero).size(), before);

  tweens.play(sequence(perform(&hero, library.clip("wake")), delay(500ms),
                       perform(&hero, library.clip("slash"), {.fade = 100ms})));
  tweens.update(1500ms);
  EXPECT_EQ(hero.clip().name(), "slash");
}

TEST_F(AnimatorManual, AButtonAndAHealthBar) {
  library = toml_of("button.toml");
  Animator button{library.figure("button")};
  const Placement placement{.at = {50, 50}, .scale = 10};
  const Vec2 mouse{55, 50};
  for (const bool mouse_down : {false, true}) {
    button.set("hover", button.contains(placement.to_figure(mouse)));
    button.set("down", mouse_down);
    button.update(1s);
    EXPECT_EQ(button.layer(0).state(), mouse_down ? "pressed" : "hover");
    EXPECT_NEAR(length(button.matrix(0) * Vec2{1, 0}), mouse_down ? 0.94f : 1.08f, 1e-5f);
  }

  library = toml_of("bar.toml");
  Animator bar{library.figure("bar")};
  bar.set("health", 40);
  int lit = 0;
  for (int cell = 1; cell <= 10; ++cell) lit += bar.opacity(cell) > 0.99f ? 1 : 0;
  EXPECT_EQ(lit, 4);
}

TEST_F(AnimatorManual, Rollback) {
  Animator hero{library.figure("hero")};
  hero.set("speed", 4);
  const Affine then = hero.matrix("hand");
  std::vector<Animator> history(8, hero);
  history[0] = hero;  // a snapshot, which takes no memory
  hero.update(step);
  hero = history[0];  // and back
  EXPECT_EQ(hero.matrix("hand"), then);
}

}  // namespace
}  // namespace anima::testing
