// The examples of docs/tweens.md.

#include <anima/anima.hpp>

#include <memory>

#include "playing.hpp"

namespace {

struct Pixel {
  int x, y;
};

}  // namespace

template <>
struct anima::Tweenable<Pixel> {
  static auto fields(Pixel& pixel) { return std::tie(pixel.x, pixel.y); }
};

namespace anima::testing {
namespace {

struct Button {
  float x = -200;
  float scale = 1;
};

TEST(Manual, AFirstTween) {
  float x = 0;
  Tweener tweens;
  tweens.play(to(&x, 200.f, 300ms, ease::out_cubic));
  tweens.update();
  EXPECT_NEAR(x, 200 * (1 - std::pow(17 / 18.0, 3)), 1e-3);
}

using ManualJobs = Playing;

TEST_F(ManualJobs, ASequence) {
  Vec2 pos;
  float alpha = 1;
  bool landed = false;
  Playback dash = tweens.play(
      sequence(to(&x, 200.f, frames(20), ease::out_back).snap(), delay(100ms),
               parallel(by(&pos, Vec2{0, -40}, 250ms).yoyo(), from_to(&alpha, 1.f, 0.f, 500ms)),
               call([&] { landed = true; })));
  EXPECT_EQ(run(dash), 56);
  EXPECT_TRUE(landed);
}

TEST_F(ManualJobs, AStaggeredMenu) {
  std::vector<Button> buttons(3);
  tweens.play(
      stagger(buttons, 40ms, [](Button& b) { return to(&b.x, 0.f, 300ms, ease::out_back); }));
  tweens.update(340ms);
  EXPECT_EQ(buttons[1].x, 0);
  EXPECT_GT(buttons[2].x, 0);
}

TEST_F(ManualJobs, AnInterruptedHover) {
  const auto hover = [&](Button& button, bool over) {
    tweens.play(to(&button.scale, over ? 1.2f : 1.f, over ? 400ms : 100ms, ease::out_quad));
  };
  Button button;
  hover(button, true);
  tweens.update(100ms);
  hover(button, false);
  tweens.update(1s);
  EXPECT_EQ(button.scale, 1);
}

TEST(Manual, ACameraThatFollows) {
  Vec2 hero{10, 0};
  Spring<Vec2> camera{hero, {.smooth_time = 200ms, .max_speed = 900}};
  const Vec2 eye = camera.update(hero, frames(1));
  EXPECT_EQ(eye, hero);
}

TEST_F(ManualJobs, AShakeDuringAPan) {
  Vec2 camera;
  tweens.play(to(&camera, Vec2{600, 0}, 1500ms));
  tweens.play(shake(&camera, Vec2{5, 5}, 200ms));
  tweens.play(shake(&camera, Vec2{9, 9}, 400ms, {.seed = 1}));
  while (tweens.count() > 0) tweens.update();
  EXPECT_EQ(camera, (Vec2{600, 0}));
}

TEST_F(ManualJobs, StepsThatAddUp) {
  tweens.play(sequence(by(&x, 16.f, 200ms), delay(300ms)).repeat(5).accumulate());
  tweens.update(1h);
  EXPECT_EQ(x, 80);
}

struct Enemy {
  explicit Enemy(Tweener& tweens) : scope(tweens) {}
  void flinch() { scope.play(shake(&pos, Vec2{4, 4}, 200ms)); }

  Vec2 pos;
  Scope scope;
};

TEST_F(ManualJobs, AnEnemyThatDiesMidTween) {
  auto enemy = std::make_unique<Enemy>(tweens);
  enemy->flinch();
  tweens.update();
  enemy.reset();
  tweens.update();
  EXPECT_EQ(tweens.count(), 0);
}

TEST(Manual, SpritesInAVector) {
  struct Sprite {
    Tween<Vec2> pos;
  };
  std::vector<Sprite> sprites(10);
  sprites[0].pos.retarget({80, 0}, 300ms, ease::out_cubic);
  sprites.resize(1000);
  for (Sprite& sprite : sprites) sprite.pos.update(frames(1));
  EXPECT_NEAR(sprites[0].pos.value().x, 80 * (1 - std::pow(17 / 18.0, 3)), 1e-3);
}

TEST_F(ManualJobs, APausedGameUnderALiveUi) {
  float& door = x;
  float& menu_alpha = y;
  Scope world{tweens};
  world.play(to(&door, 90.f, 2s));
  world.pause();
  tweens.play(to(&menu_alpha, 1.f, 150ms));
  tweens.update(1s);
  EXPECT_EQ(door, 0);
  EXPECT_EQ(menu_alpha, 1);
}

TEST_F(ManualJobs, Scrubbing) {
  const float slider = 0.75f;
  Playback intro = tweens.play(sequence(to(&x, 100.f, 1s), to(&y, 50.f, 1s)).keep());
  intro.pause();
  intro.seek(intro.duration() * slider);
  EXPECT_EQ(y, 25);
}

TEST_F(ManualJobs, ATreeBuiltAtRunTimeOfAUsersType) {
  Pixel guard{0, 0};
  const Pixel waypoints[] = {{8, 0}, {8, 8}};
  std::vector<Motion> patrol;
  for (const Pixel& stop : waypoints)
    patrol.push_back(sequence(to(&guard, stop, 1s), delay(500ms)));
  tweens.play(sequence(patrol).yoyo().forever());
  tweens.update(4s);
  EXPECT_EQ(guard.y, 4);
}

}  // namespace
}  // namespace anima::testing
