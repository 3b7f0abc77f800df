// Every public name for driving a figure, used as a released program may use it.

#include <anima/anima.hpp>
#include <anima/asset.hpp>

#include <gtest/gtest.h>

#include <utility>

using namespace anima;
using namespace std::chrono_literals;

namespace {

struct Driven : ::testing::Test {
  Library library = builtin_library();
  Figure figure = library.figure("hero");
  Animator hero{figure};
};

TEST_F(Driven, Time) {
  static_assert(Animator::max_queued >= 4);
  const Clip slash = figure.clip("slash");
  hero.stop(0s);
  hero.idle(0s);
  EXPECT_TRUE(hero.done() && hero.figure() == figure && !Animator().figure());
  hero.play(slash, PlayOptions{.restart = false});
  EXPECT_TRUE(hero.queue(slash) && hero.clip() == slash);
  hero.pause();
  hero.set_speed(2);
  hero.set_seed(5);
  hero.set_reduce_motion(true);
  EXPECT_TRUE(hero.paused() && hero.speed() == 2 && hero.seed() == 5 && hero.reduce_motion());
  hero.resume();
  EXPECT_EQ(hero.update(150ms).begin()->layer, 0);
  hero.seek(100ms);
  EXPECT_EQ(hero.time(), Time{100ms});

  Tweener tweens;
  tweens.play(perform(&hero, figure.clip("leap"), {.hold = true}));
  tweens.update();
  EXPECT_EQ(hero.clip().name(), "leap");
}

TEST_F(Driven, InputsAndLayers) {
  const InputId speed = figure.find_input("speed");
  EXPECT_TRUE(speed && hero.set(speed, 1) && hero.set("speed", 2));
  EXPECT_TRUE(hero.fire("jump") && hero.fire(figure.find_input("attack")));
  EXPECT_EQ(hero.input(speed) + hero.input("jump"), 3);

  const Layer added = hero.add_layer(
      LayerOptions{.name = "own", .mask = {"head"}, .mode = LayerMode::replace, .weight = 0.5f});
  EXPECT_TRUE(added && added.play(figure.clip("flinch")) && added.set_weight(1));
  const LayerView view = std::as_const(hero).layer(hero.layer_count() - 1);
  EXPECT_TRUE(view.name() == "own" && view.weight() == 1 && view.clip() && view.time() == Time{});
  added.stop(0s);
  EXPECT_TRUE(hero.layer("body").go("air", 0s) && hero.layer(0).state() == "air");
  EXPECT_TRUE(hero.add_layer({.mode = LayerMode::add}) && std::as_const(hero).layer("own"));
}

TEST_F(Driven, Overrides) {
  const int head = figure.find_part("head");
  const Channels by{.x = 0, .y = 0, .rotation = 1, .squash = 0, .scale = 1, .opacity = 1};
  EXPECT_TRUE(hero.adjust(head, by) && hero.adjust("head", by));
  EXPECT_TRUE(hero.place(head, {0, -5}) && hero.place("head", {0, -5}));
  EXPECT_TRUE(hero.aim(head, {1, -5}) && hero.aim("head", {1, -5}));
  EXPECT_EQ(hero.matrix(head), hero.matrix("head"));
  EXPECT_EQ(hero.opacity(head) + hero.opacity("head"), 2);
  EXPECT_TRUE(hero.contains({0, -5.05f}) && hero.part_at({9, 9}) == -1);
  EXPECT_FALSE(hero.contains("head", {9, 9}) || hero.contains(0, {9, 9}));
  EXPECT_TRUE(hero.show(head, false) && hero.show("head", true));
  EXPECT_TRUE(hero.clear(head) && hero.clear("head"));
  EXPECT_TRUE(hero.attach(head, figure) && hero.attach("head", figure));
  EXPECT_TRUE(hero.detach(head) && hero.detach("head"));

  const ConstraintId look = figure.find_constraint("look");
  const PaintId shirt = figure.find_paint("shirt");
  EXPECT_TRUE(hero.set_weight(look, 0) && hero.set_weight("look", 1));
  EXPECT_TRUE(hero.set_paint(shirt, Color{1, 0, 0}) && hero.set_paint("shirt", Fill{}));
  EXPECT_TRUE(hero.clear_paint(shirt) && hero.clear_paint("shirt"));
  EXPECT_TRUE(hero.move_to({.at = {1, 0}}) && hero.teleport({}));
  EXPECT_TRUE(figure.part_parent(head) >= 0 && figure.part_depth(head) > 0);
  EXPECT_EQ(figure.part_rest(head).scale, 1);

  DrawList list;
  list.add(hero, {.tint = {1, 1, 1, 1}});
  EXPECT_EQ(list.items().front().fill.colors[0].g, 1);
}

TEST_F(Driven, Text) {
  Animator button{library.figure("ui_button")};
  const int label = button.figure().find_part("label");
  EXPECT_TRUE(button.set_text(label, "Go") && button.set_text("label", "Go"));
  EXPECT_TRUE(button.clear_text(label) && button.clear_text("label"));

  const Font font = library.font("tuffy");
  TextStyle style{.size = 2, .align = TextAlign::left, .width = 9, .spacing = 0, .line_height = 1};
  EXPECT_TRUE(font && font.name() == "tuffy" && font.has("Go") && style != TextStyle{});
  EXPECT_EQ(font.measure("Go", style).min.x, 0);
  style.align = TextAlign::right;
  EXPECT_EQ(font.measure("Go", style).max.x, 0);
  style.align = TextAlign::center;
  DrawList list;
  list.add_text(font, "Go", style, Color{1, 1, 1}, {.at = {4, 4}});
  EXPECT_EQ(list.items().size(), 2);
}

}  // namespace
