#include <memory>

#include "motion/playing.hpp"

namespace anima::testing {
namespace {

using Control = Playing;
using Writers = Playing;

TEST_F(Control, ACancelledSequenceStaysWhereItWas) {
  handle = tweens.play(
      sequence(to(&x, 100.f, 1s), call(say('c'))).on_complete(say('!')).on_cancel(say('x')));
  tweens.update(500ms);
  handle.cancel();
  handle.cancel();
  tweens.play(delay(1s));
  tweens.update(2s);
  EXPECT_EQ(x, 50);
  EXPECT_EQ(log, "x");
  EXPECT_TRUE(handle.done() && handle.cancelled());
}

TEST_F(Control, FinishWritesEveryEndAndFiresWhatWasDue) {
  handle = tweens.play(sequence(call(say('a')), to(&x, 100.f, 1s).on_complete(say('b')),
                                by(&y, 5.f, 1s), call(say('c')).repeat(2))
                           .on_complete(say('!'))
                           .on_cancel(say('x')));
  handle.finish();
  EXPECT_EQ(x, 100);
  EXPECT_EQ(y, 5);
  EXPECT_EQ(log, "abcc!");
  EXPECT_FALSE(handle.cancelled());
}

TEST_F(Control, FinishEndsThePresentLapOfAnEndlessMotion) {
  handle = tweens.play(sequence(to(&x, 100.f, 1s), call(say('a'))).forever().on_complete(say('!')));
  const Playback yoyo = tweens.play(to(&y, 100.f, 1s).yoyo().forever());
  tweens.update(2500ms);
  handle.finish();
  yoyo.finish();
  EXPECT_EQ(x, 100);
  EXPECT_EQ(y, 0);
  EXPECT_EQ(log, "aaa!");
}

TEST_F(Control, APausedPlayStandsStill) {
  handle = tweens.play(to(&x, 100.f, 1s));
  tweens.update(250ms);
  handle.pause();
  tweens.update(5s);
  EXPECT_TRUE(handle.paused());
  EXPECT_EQ(x, 25);
  EXPECT_EQ(handle.elapsed(), 250ms);
  EXPECT_EQ(handle.duration(), 1s);
  EXPECT_EQ(handle.progress(), 0.25f);
  handle.resume();
  tweens.update(250ms);
  EXPECT_EQ(x, 50);
}

TEST_F(Control, AKeptMotionCanSeekAfterItsEnd) {
  handle = tweens.play(to(&x, 100.f, 1s).keep().on_complete(say('!')));
  run(handle);
  handle.seek(250ms);
  EXPECT_EQ(x, 25);
  tweens.update(1s);
  EXPECT_EQ(x, 25);
  EXPECT_EQ(log, "!");
  handle.release();
  handle.seek(500ms);
  EXPECT_EQ(x, 25);
}

TEST_F(Control, SeekFiresNothingAndPutsBackWhatHadNotStarted) {
  x = 7;
  handle = tweens.play(sequence(delay(1s), call(say('a')), from_to(&x, 1.f, 0.f, 1s))
                           .on_update(say('u'))
                           .on_complete(say('!')));
  handle.seek(1500ms);
  EXPECT_EQ(x, 0.5f);
  handle.seek(500ms);
  EXPECT_EQ(x, 7);
  handle.seek(1h);
  EXPECT_EQ(log, "");
  tweens.update(0s);
  EXPECT_EQ(log, "u!");
}

TEST_F(Control, PlayingBackwardsToZeroCompletes) {
  handle = tweens.play(sequence(to(&x, 100.f, 1s), to(&x, 0.f, 1s)).on_complete(say('!')));
  tweens.update(1250ms);
  handle.set_speed(-1);
  tweens.update(750ms);
  EXPECT_EQ(x, 50);
  EXPECT_EQ(run(handle), 30);
  EXPECT_EQ(x, 0);
  EXPECT_EQ(log, "!");
}

TEST_F(Control, ResumePlaysAKeptMotionBackFromItsEnd) {
  handle = tweens.play(to(&x, 100.f, 1s).keep());
  run(handle);
  handle.resume();
  EXPECT_TRUE(handle.done());
  for (const double speed : {-1, 1, -1}) {
    handle.set_speed(speed);
    handle.resume();
    EXPECT_EQ(run(handle), 60);
    EXPECT_EQ(x, speed > 0 ? 100 : 0);
  }
}

TEST_F(Control, CancelThenRestartPlaysAtNormalSpeed) {
  handle = tweens.play(to(&x, 100.f, 1s).keep());
  tweens.update(100ms);
  handle.cancel();
  handle.restart();
  tweens.update(250ms);
  EXPECT_EQ(x, 25);
  EXPECT_FALSE(handle.cancelled());
  EXPECT_EQ(tweens.count(), 1);
}

TEST_F(Control, ATreeCountsAsOnePlay) {
  tweens.play(sequence(delay(1s), delay(1s), delay(1s)));
  EXPECT_EQ(tweens.count(), 1);
  tweens.stop_all();
  EXPECT_EQ(tweens.count(), 0);
}

TEST_F(Control, StopAllCancelsInOrderAndResetCallsNothing) {
  const auto play_three = [&] {
    for (const char letter : {'a', 'b', 'c'}) tweens.play(delay(1s).on_cancel(say(letter)));
  };
  play_three();
  tweens.reset();
  play_three();
  tweens.stop_all();
  EXPECT_EQ(log, "abc");
}

TEST_F(Control, AStaleHandleNeverTouchesAnotherMotion) {
  const Playback stale = tweens.play(to(&y, 1.f, 1ms));
  tweens.update();
  tweens.play(to(&x, 100.f, 1s));
  Playback orphan;
  {
    Tweener gone;
    orphan = gone.play(to(&y, 9.f, 1s).keep());
  }
  for (const Playback& dead : {stale, orphan, Playback{}}) {
    dead.pause();
    dead.seek(1s);
    dead.set_speed(9);
    dead.restart();
    dead.finish();
    dead.cancel();
    EXPECT_TRUE(dead.done());
  }
  tweens.update(500ms);
  EXPECT_EQ(x, 50);
  EXPECT_EQ(y, 1);
}

TEST_F(Control, HandlesFollowATweenerThatMoves) {
  handle = tweens.play(to(&x, 100.f, 1s));
  Tweener other;
  const Playback replaced = other.play(delay(1s));
  other = std::move(tweens);
  other.update(500ms);
  EXPECT_EQ(handle.progress(), 0.5f);
  EXPECT_TRUE(replaced.done());
}

TEST_F(Control, SpeedsThatAreNotFiniteAreHarmless) {
  handle = tweens.play(to(&x, 100.f, 1s));
  tweens.update(500ms);
  handle.set_speed(not_a_number);
  tweens.update(1s);
  EXPECT_EQ(x, 50);
  handle.set_speed(infinity);
  tweens.update();
  EXPECT_EQ(x, 100);
}

TEST_F(Writers, AShortHoverOutIsNotUndoneByTheLongerHoverIn) {
  const Playback in = tweens.play(to(&x, 100.f, 1s).on_complete(say('!')));
  tweens.update(500ms);
  tweens.play(to(&x, 0.f, 100ms));
  tweens.update(50ms);
  EXPECT_EQ(x, 25);
  EXPECT_EQ(run(in, 50ms), 9);
  EXPECT_EQ(x, 0);
  EXPECT_EQ(log, "!");
}

TEST_F(Writers, AValueIsTakenOverAsItStandsAtThatInstant) {
  tweens.play(to(&x, 100.f, 1s));
  tweens.play(sequence(delay(200ms), by(&x, 10.f, 100ms)));
  tweens.update(2s);
  EXPECT_FLOAT_EQ(x, 30);
}

TEST_F(Writers, ALoserWritesNoMoreEvenOnFinishUntilItIsRestarted) {
  handle = tweens.play(sequence(to(&x, 100.f, 1s), to(&x, 200.f, 1s), to(&y, 1.f, 1s)).keep());
  tweens.update(500ms);
  tweens.play(set(&x, -1.f));
  tweens.update();
  handle.finish();
  EXPECT_EQ(x, -1);
  EXPECT_EQ(y, 1);
  handle.restart();
  tweens.update(1500ms);
  EXPECT_EQ(x, 150);
}

TEST_F(Writers, APointAndOneOfItsNumbersOverlap) {
  Vec2 position;
  tweens.play(to(&position, {100, 100}, 1s));
  tweens.update(500ms);
  tweens.play(to(&position.x, 0.f, 100ms));
  tweens.update(1s);
  EXPECT_EQ(position, (Vec2{0, 100}));
}

TEST_F(Writers, OnATieTheNewerPlayAndTheLaterLeafWin) {
  tweens.play(to(&x, 100.f, 2s).yoyo());
  tweens.play(to(&x, -10.f, 1s));
  tweens.play(parallel(to(&y, 100.f, 2s), to(&y, -10.f, 1s)));
  tweens.update(1500ms);
  EXPECT_EQ(x, -10);
  EXPECT_EQ(y, -10);
}

TEST_F(Writers, InsideAPlayTheLastToStartWritesAfreshOnEveryLapAndSeek) {
  handle = tweens.play(
      parallel(to(&x, 100.f, 1s), sequence(delay(500ms), to(&x, 0.f, 100ms))).repeat(2));
  tweens.update(900ms);
  EXPECT_EQ(x, 0);
  tweens.update(350ms);
  EXPECT_EQ(x, 25);
  handle.seek(550ms);
  EXPECT_EQ(x, 25);
  handle.seek(400ms);
  EXPECT_EQ(x, 40);
}

}  // namespace
}  // namespace anima::testing
