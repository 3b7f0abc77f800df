// Every public name of motion, used as a released program may use it.

#include <anima/anima.hpp>

#include <gtest/gtest.h>

#include <array>
#include <string>

using namespace anima;
using namespace std::chrono_literals;

namespace {
struct Size {
  int width = 0;
  int height = 0;
};
}  // namespace

template <>
struct anima::Tweenable<Size> {
  static auto fields(Size& size) { return std::tie(size.width, size.height); }
};

namespace {

TEST(Motion, Leaves) {
  std::array<float, 10> v{0, 8, 0, 2, 350};
  Vec2 point;
  Size size;
  bool flag = false;
  const Route route({{0, 0}, {10, 0}}, Route::Options{.smooth = false, .closed = false});
  Tweener tweens;
  tweens.play(parallel(to(&v[0], 4.f, 2s), from(&v[1], 4.f, 2s, ease::linear),
                       from_to(&v[2], 2.f, 4.f, 2s), by(&v[3], 4.f, 2s),
                       turn_to(&v[4], 0.f, 2s, ease::linear, 360), set(&flag, true),
                       tween_value(0.f, 2.f, 2s, [&](float now) { v[5] = now; }),
                       tween_value(0.f, 4.f, 2s, ease::in_quad, [&](float now) { v[6] = now; }),
                       shake(&v[7], 1.f, 1s, ShakeOptions{.frequency = 10, .seed = 1}),
                       punch(&v[8], 1.f, 1s, PunchOptions{.swings = 2}),
                       sequence(delay(500ms), call([&] { v[9] = 9; })), along(&point, route, 2s),
                       to(&size, {4, 8}, 2s)));
  tweens.update(1s);
  EXPECT_EQ(v, (std::array<float, 10>{2, 6, 3, 4, 355, 1, 1, 0, 0, 9}));
  EXPECT_TRUE(flag);
  EXPECT_EQ(point, (Vec2{5, 0}));
  EXPECT_EQ(size.height, 4);

  const std::array<Vec2, 2> corners{{{0, 0}, {3, 4}}};
  EXPECT_EQ(Route(corners, RouteOptions{}).length(), 5);
  EXPECT_EQ(route.at(0.2f), (Vec2{2, 0}));
  EXPECT_TRUE(Route().empty());
}

TEST(Motion, GroupsAndModifiers) {
  std::array<float, 2> items{};
  std::string log;
  const Description rise = stagger(items, 1s, [](float& item) { return to(&item, 3.f, 2s); });
  const std::vector<Motion> both{rise.snap().yoyo().repeat(2), Motion()};
  Tweener tweens;
  tweens.play(sequence(both).on_update([&] { log += "u"; }).on_complete([&] { log += "c"; }));
  tweens.play(parallel(std::vector<Motion>{delay(1s)}).forever().on_cancel([&] { log += "x"; }));
  tweens.update(2s);
  EXPECT_EQ(items, (std::array<float, 2>{3, 2}));
  tweens.update(10s);
  tweens.stop_all();
  EXPECT_EQ(log, "uucx");
}

TEST(Motion, Playback) {
  float x = 0;
  Tweener tweens;
  const Playback play = tweens.play(to(&x, 8.f, 4s).keep());
  EXPECT_TRUE(play && play != Playback());
  play.pause();
  EXPECT_TRUE(play.paused());
  play.seek(1s);
  play.resume();
  play.set_speed(2);
  tweens.update(1s);
  EXPECT_EQ(play.speed(), 2);
  EXPECT_EQ(play.duration() - play.elapsed(), seconds(1));
  EXPECT_EQ(play.progress(), 0.75f);
  play.finish();
  EXPECT_TRUE(play.done());
  play.restart();
  play.cancel();
  EXPECT_TRUE(play.cancelled());
  play.release();
}

TEST(Motion, TweenerAndScope) {
  Tweener first{Tweener::Options{.capacity = 4, .fixed = true, .reduce_motion = true}};
  Tweener tweens = std::move(first);
  tweens.reserve(8);
  EXPECT_GE(tweens.capacity(), 8U);
  EXPECT_GT(tweens.memory(), 0U);
  EXPECT_TRUE(tweens.reduce_motion());
  tweens.set_reduce_motion(false);

  float x = 0;
  Scope scope{tweens};
  scope.play(to(&x, 60.f, 1s));
  scope.pause();
  scope.set_speed(2);
  scope.set_reduce_motion(true);
  EXPECT_TRUE(scope.paused() && scope.reduce_motion() && scope.speed() == 2);
  scope.resume();
  tweens.update();
  EXPECT_NEAR(x, 2, 1e-4);
  EXPECT_EQ(scope.count() + tweens.count(), 2U);
  scope.stop_all();
  scope.reset();
  tweens.reset();
  EXPECT_EQ(tweens.count(), 0U);
}

TEST(Motion, Accumulate) {
  float x = 0;
  Tweener tweens;
  tweens.play(by(&x, 2.f, 1s).repeat(3).accumulate());
  tweens.update(3s);
  EXPECT_EQ(x, 6);
}

TEST(Motion, Values) {
  EXPECT_EQ(anima::lerp(Vec2{}, Vec2{4, 8}, 0.25), (Vec2{1, 2}));
  EXPECT_EQ(damp(0.f, 8.f, 1s, 2s), 6);
  EXPECT_NEAR(damp(0.f, 8.f, frames(1)), 4, 1e-6);

  Tween<float> tween{2};
  tween.retarget(6, 2s, ease::linear);
  EXPECT_EQ(tween.update(1s), 4);
  EXPECT_EQ(tween.target() - tween.value(), 2);
  EXPECT_NEAR(tween.velocity(), 2, 1e-3);
  tween.reset(1);
  EXPECT_TRUE(tween.done() && Tween<Color>().done());

  Spring<float> spring{0, Spring<float>::Options{.smooth_time = 1s, .bounce = 0, .max_speed = 99}};
  EXPECT_NEAR(spring.update(1, 1s), 0.594, 1e-3);
  EXPECT_FALSE(spring.settled());
  spring.reset(2, 3);
  EXPECT_EQ(spring.value() + spring.velocity(), 5);
  spring.reset(2);
  spring.set_options(SpringOptions{});
  EXPECT_TRUE(spring.settled(1e-6));
  EXPECT_EQ(spring.options().smooth_time, Time{200ms});
}

}  // namespace
