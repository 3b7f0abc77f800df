#include <memory>

#include "motion/playing.hpp"

namespace anima::testing {
namespace {

using Scopes = Playing;
using ReduceMotion = Playing;

static_assert(!std::is_move_constructible_v<Scope> && !std::is_move_assignable_v<Scope>);

struct Enemy {
  explicit Enemy(Tweener& tweens) : scope(tweens) {}

  float x = 0;
  Scope scope;
};

TEST_F(Scopes, DropTheirPlaysWhenTheyDieAndCallNothing) {
  auto enemy = std::make_unique<Enemy>(tweens);
  handle = enemy->scope.play(to(&enemy->x, 1.f, 2s).on_complete(say('!')));
  enemy->scope.play(delay(2s).on_cancel(say('x')).keep());
  enemy->scope.play(sequence(delay(1s), call([&] { enemy.reset(); }), set(&enemy->x, 1.f)));
  tweens.play(to(&x, 100.f, 4s));
  EXPECT_EQ(enemy->scope.count(), 3);
  tweens.update(3s);
  EXPECT_TRUE(handle.done());
  EXPECT_EQ(log, "");
  EXPECT_EQ(tweens.count(), 1);
  EXPECT_EQ(x, 75);
}

TEST_F(Scopes, PauseAndScaleTheirPlaysAsOne) {
  Scope game(tweens);
  game.play(to(&x, 100.f, 1s));
  tweens.update(250ms);
  game.pause();
  handle = game.play(to(&y, 100.f, 1s));
  EXPECT_EQ(run(tweens.play(delay(1s))), 60);
  EXPECT_EQ(x, 25);
  EXPECT_EQ(y, 0);
  game.resume();
  game.set_speed(0.5);
  handle.set_speed(3);
  tweens.update(500ms);
  EXPECT_EQ(x, 50);
  EXPECT_EQ(y, 75);
}

TEST_F(Scopes, StopOnlyTheirOwnPlays) {
  Scope scope(tweens);
  scope.play(delay(1s).on_cancel(say('a')));
  tweens.play(delay(1s).on_cancel(say('x')));
  scope.play(delay(1s).on_cancel(say('b')));
  scope.stop_all();
  EXPECT_EQ(log, "ab");
  EXPECT_EQ(tweens.count(), 1);
}

TEST_F(Scopes, MayOutliveTheirTweener) {
  auto owner = std::make_unique<Tweener>();
  Scope scope(*owner);
  scope.play(to(&x, 1.f, 1s));
  owner.reset();
  scope.pause();
  EXPECT_EQ(scope.count(), 0);
  EXPECT_FALSE(scope.play(to(&x, 1.f, 1s)));
}

TEST_F(ReduceMotion, CalmsOnlyTheEasesThatReverse) {
  tweens.play(to(&x, 100.f, 1s, ease::out_elastic));
  tweens.update(100ms);
  tweens.set_reduce_motion(true);
  tweens.update(150ms);
  EXPECT_FLOAT_EQ(x, 12.5f);
  tweens.play(to(&y, 100.f, 1s, ease::in_cubic));
  tweens.update(500ms);
  EXPECT_FLOAT_EQ(x, 87.5f);
  EXPECT_FLOAT_EQ(y, 12.5f);
}

TEST_F(ReduceMotion, RestsEndlessMotionsAndKeepsTheirCallbacks) {
  Scope menu(tweens);
  x = 7;
  menu.play(sequence(from_to(&x, 0.f, 100.f, 1s), call(say('a'))).forever());
  tweens.play(to(&y, 100.f, 1s).forever());
  tweens.update(500ms);
  menu.set_reduce_motion(true);
  tweens.update(1750ms);
  EXPECT_EQ(x, 7);
  EXPECT_EQ(y, 25);
  EXPECT_EQ(log, "aa");
  menu.set_reduce_motion(false);
  tweens.update(250ms);
  EXPECT_EQ(x, 50);
}

}  // namespace
}  // namespace anima::testing
