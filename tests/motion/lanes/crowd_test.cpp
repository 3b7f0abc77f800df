// Tweens that follow one another from `on_complete`, alone and by the ten thousand.

#include <random>

#include "motion/playing.hpp"
#include "support/allocations.hpp"

namespace anima::testing {
namespace {

struct Relay : Playing {
  /// Takes x from 0 to 10 and then, from the callback, runs `next`.
  template <class Next>
  void after_first(Next next) {
    tweens.play(to(&x, 10.f, 1s).on_complete(next));
    tweens.update(1500ms);
  }
};

TEST_F(Relay, StartsAtTheNextUpdate) {
  after_first([this] { tweens.play(to(&x, 20.f, 1s)); });
  EXPECT_EQ(x, 10);
  tweens.update(500ms);
  EXPECT_FLOAT_EQ(x, 15);
}

TEST_F(Relay, ReadsAValueThatWasChangedMeanwhile) {
  after_first([this] { tweens.play(to(&x, 20.f, 1s)); });
  x = 0;
  tweens.update(500ms);
  EXPECT_FLOAT_EQ(x, 10);
}

TEST_F(Relay, TakesTheValueFromAnOlderPlayAndLosesItToANewer) {
  after_first([this] {
    tweens.play(by(&x, -100.f, 1s));
    tweens.play(from_to(&x, 0.f, 20.f, 1s));
  });
  tweens.update(500ms);
  EXPECT_FLOAT_EQ(x, 10);
  tweens.play(to(&x, 0.f, 1s));
  tweens.update(500ms);
  EXPECT_FLOAT_EQ(x, 5);
}

TEST_F(Relay, MayBeCancelledOrSlowedBeforeItStarts) {
  after_first([this] { handle = tweens.play(to(&x, 20.f, 1s)); });
  handle.cancel();
  tweens.update(500ms);
  EXPECT_EQ(x, 10);
  after_first([this] { handle = tweens.play(to(&x, 30.f, 1s)); });
  handle.set_speed(0.5);
  tweens.update(1s);
  EXPECT_FLOAT_EQ(x, 20);
}

TEST_F(Relay, MayHaveAnyAimCurveOrLength) {
  after_first([this] { tweens.play(by(&x, 8.f, 1s, ease::in_quad)); });
  tweens.update(500ms);
  EXPECT_FLOAT_EQ(x, 12);
  after_first([this] { tweens.play(from(&x, 2.f, 1s, ease::steps(2))); });
  tweens.update(750ms);
  EXPECT_FLOAT_EQ(x, 6);
  after_first([this] { tweens.play(to(&x, 20.f, 1h)); });
  tweens.update(30min);
  EXPECT_FLOAT_EQ(x, 15);
}

/// Each float keeps its own account of where it should be.
struct Crowd : Playing {
  struct Mover {
    float value = 0;
    float from = 0;
    float to = 0;
    int start = 0;
    int length = 0;
    int power = 0;
    Playback play;
  };

  void next(Mover& mover) {
    mover.from = mover.value;
    mover.to = static_cast<float>(dice() % 100);
    mover.start = frame;
    mover.length = static_cast<int>(3 + dice() % 20);
    mover.power = static_cast<int>(1 + dice() % 3);
    const Ease curves[] = {ease::linear, ease::in_quad, ease::in_cubic};
    mover.play =
        tweens.play(to(&mover.value, mover.to, frames(mover.length), curves[mover.power - 1])
                        .on_complete([this, &mover] {
                          if (&mover < movers.data() + wanted) next(mover);
                        }));
  }

  void step() {
    ++frame;
    tweens.update();
    int wrong = 0;
    for (const Mover& mover : movers) {
      const double t = std::min(1.0 * (frame - mover.start) / mover.length, 1.0);
      const double expected = mover.from + (mover.to - mover.from) * std::pow(t, mover.power);
      wrong += std::abs(mover.value - expected) < 1e-3 ? 0 : 1;
    }
    ASSERT_EQ(wrong, 0) << "frame " << frame;
  }

  std::vector<Mover> movers = std::vector<Mover>(20'000);
  std::size_t wanted = movers.size();
  std::minstd_rand dice{1};
  int frame = 0;
};

TEST_F(Crowd, KeepsEveryValueRightAsItChurnsShrinksAndGrows) {
  for (const std::size_t left : {100, 0}) {
    for (Mover& mover : movers) {
      mover.play.cancel();
      next(mover);
    }
    wanted = movers.size();
    for (int i = 0; i < 30; ++i) {
      step();
      for (int again = 0; again < 200; ++again) {
        Mover& mover = movers[dice() % movers.size()];
        mover.play.cancel();
        next(mover);
      }
    }
    wanted = left;
    for (int i = 0; i < 25; ++i) step();
    EXPECT_EQ(tweens.count(), left);
  }
}

TEST_F(Crowd, TakesNoMemoryOnceItIsReserved) {
  tweens.reserve(movers.size() + 1);
  const std::size_t before = allocations();
  for (Mover& mover : movers) next(mover);
  for (int i = 0; i < 40; ++i) step();
  EXPECT_EQ(allocations(), before);
}

}  // namespace
}  // namespace anima::testing
