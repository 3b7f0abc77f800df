#include <anima/stage/state_stack.hpp>

#include <gmock/gmock.h>

#include <functional>
#include <memory>
#include <random>

#include "motion/playing.hpp"

namespace anima::testing {
namespace {

using Callbacks = Playing;
using ::testing::ElementsAre;

TEST_F(Callbacks, ACallAtTimeZeroOfALoopFiresOnEveryLapOfALongStep) {
  tweens.play(sequence(call(say('a')), delay(1s)).forever());
  tweens.update(3750ms);
  EXPECT_EQ(log, "aaaa");
}

TEST_F(Callbacks, FireInOrderOfTimeThenPlayThenPlace) {
  tweens.play(to(&x, 1.f, 2s).on_complete(say('c')));
  tweens.play(parallel(sequence(delay(2s), call(say('d'))), delay(1s).on_complete(say('a')),
                       delay(2s).on_complete(say('e'))));
  tweens.play(to(&y, 1.f, 1s).on_complete(say('b')).on_complete(say('B')));
  tweens.update(5s);
  EXPECT_EQ(log, "abBcde");
}

TEST_F(Callbacks, ThousandsOfTweensEndInOrderWhateverTheStep) {
  for (const Time step : {Time{7ms}, frames(1), Time{1h}}) {
    std::mt19937 random(1);
    std::vector<float> values(5000);
    std::vector<std::pair<Time, int>> ends;
    for (int i = 0; i < 5000; ++i) {
      const Time length = frames(1 + random() % 120, 120);
      tweens.play(to(&values[i], 1.f, length, ease::out_poly(static_cast<float>(2 + i % 7)))
                      .on_complete([&ends, length, i] { ends.emplace_back(length, i); }));
    }
    while (tweens.count() > 0) tweens.update(step);
    EXPECT_EQ(ends.size(), 5000);
    EXPECT_TRUE(std::is_sorted(ends.begin(), ends.end()));
  }
}

TEST_F(Callbacks, SeeTheirOwnPlayAtTheirOwnTime) {
  std::vector<float> seen;
  const auto look = call([&] { seen.push_back(x); });
  tweens.play(parallel(sequence(to(&x, 100.f, 1s), look, set(&x, 3.f), look),
                       sequence(delay(250ms), look)));
  tweens.update(100ms);
  tweens.update(5s);
  EXPECT_THAT(seen, ElementsAre(25, 100, 3));
}

TEST_F(Callbacks, ACallMayRestartCancelResetOrPauseItsOwnSequence) {
  const std::function<void()> deeds[] = {[&] { handle.restart(); },  [&] { handle.cancel(); },
                                         [&] { tweens.reset(); },    [&] { handle.pause(); },
                                         [&] { tweens.stop_all(); }, [&] { tweens = Tweener(); }};
  for (const std::function<void()>& deed : deeds) {
    handle = tweens.play(sequence(from_to(&x, 0.f, 100.f, 1s), call(deed), set(&y, 1.f)));
    tweens.update(10s);
    EXPECT_EQ(x, 100);
    EXPECT_EQ(y, 0);
    tweens.reset();
  }
}

TEST_F(Callbacks, WhatTheyPlayOrRestartStartsAtTheNextUpdate) {
  handle = tweens.play(to(&x, 100.f, 1s).on_complete([&] {
    tweens.play(from_to(&y, 10.f, 20.f, 1s));
    handle.restart();
  }));
  tweens.update(1500ms);
  EXPECT_EQ(x, 100);
  EXPECT_EQ(y, 0);
  tweens.update(500ms);
  EXPECT_EQ(x, 50);
  EXPECT_EQ(y, 15);
}

TEST_F(Callbacks, UpdateFromACallbackDoesNothing) {
  tweens.play(to(&x, 100.f, 1s));
  const auto meddle = [&] { tweens.update(1s); };
  tweens.play(call(meddle));
  tweens.update(250ms);
  tweens.play(delay(1s).on_cancel(meddle)).cancel();
  EXPECT_EQ(x, 25);
}

TEST_F(Callbacks, AnEndlessLoopOfNoLengthRunsOnceAnUpdate) {
  tweens.play(sequence(call(say('a')), call(say('b'))).forever());
  for (int i = 0; i < 3; ++i) tweens.update();
  EXPECT_EQ(log, "ababab");
  tweens.update(0s);
  EXPECT_EQ(log, "abababab");
}

TEST_F(Callbacks, PastTenThousandLapsInAStepTheRestAreSkipped) {
  tweens.play(sequence(call(say('a')), to(&x, 100.f, 1ms)).forever());
  tweens.update(24h + 250us);
  EXPECT_EQ(log.size(), 10'000);
  EXPECT_FLOAT_EQ(x, 25);
  tweens.update(1ms);
  EXPECT_EQ(log.size(), 10'001);
}

TEST_F(Callbacks, NestedRepeatsOfNoLengthDoNotHang) {
  Motion nest = call(say('a'));
  for (int i = 0; i < 6; ++i) nest = sequence(nest).repeat(2'000'000'000);
  tweens.play(nest.on_complete(say('!')));
  tweens.update();
  EXPECT_EQ(log, std::string(10'000, 'a') + "!");
}

TEST_F(Callbacks, ThoseThatChaseTheirOwnTailsDoNotHang) {
  handle = tweens.play(sequence(delay(1us), call([&] { handle.seek(0s); })));
  tweens.update(24h);
  EXPECT_FALSE(handle.done());
  tweens.reset();
  handle = tweens.play(delay(1s).on_complete([&] {
    handle.restart();
    handle.finish();
  }));
  handle.finish();
  tweens.reset();
  handle = tweens.play(delay(1s).on_cancel([&] {
    handle.restart();
    handle.cancel();
  }));
  handle.cancel();
  EXPECT_EQ(tweens.count(), 0);
}

TEST_F(Callbacks, OnUpdateIsToldTheProgressOnceAnUpdate) {
  std::vector<float> told;
  const auto tell = [&](float progress) { told.insert(told.end(), {progress, x}); };
  tweens.play(sequence(delay(1s), to(&x, 100.f, 1s, ease::in_quad).repeat(2).on_update(tell)));
  for (int i = 0; i < 6; ++i) tweens.update(750ms);
  EXPECT_THAT(told, ElementsAre(0.25f, 25, 0.625f, 6.25f, 1, 100));
}

TEST_F(Callbacks, ABareValueIsPassedWhenPlayingSeekingAndComingBack) {
  const auto leg = [&](float a, float b) { return tween_value(a, b, 1s, [&](float v) { x = v; }); };
  handle = tweens.play(sequence(leg(1, 2), leg(10, 20)).yoyo());
  tweens.update(1500ms);
  EXPECT_EQ(x, 15);
  handle.seek(500ms);
  EXPECT_EQ(x, 1.5f);
  tweens.update(2750ms);
  EXPECT_EQ(x, 1.75f);
  tweens.update(1s);
  EXPECT_EQ(x, 1);
}

TEST_F(Callbacks, AMemberThatHadNotCompletedIsToldOfACancel) {
  const auto leg = [&](char name) { return delay(1s).on_cancel(say(name)); };
  handle = tweens.play(sequence(leg('a'), leg('b'), leg('c')).on_cancel(say('x')));
  tweens.update(1500ms);
  handle.cancel();
  EXPECT_EQ(log, "bcx");
}

TEST_F(Callbacks, CapturesOfAnySizeLiveUntilTheirCallbackHasReturned) {
  auto owned = std::make_shared<char>('a');
  const std::weak_ptr<char> watched = owned;
  tweens.play(call([this, owned, padding = std::array<char, 200>{'b'}] {
    tweens.reset();
    log = {*owned, padding[0]};
  }));
  owned.reset();
  tweens.update();
  EXPECT_EQ(log, "ab");
  EXPECT_TRUE(watched.expired());
}

TEST_F(Callbacks, AnEmptyFunctionIsNotCalled) {
  void (*nothing)() = nullptr;
  EXPECT_EQ(run(tweens.play(call(nothing).on_complete(std::function<void()>{}))), 1);
}

TEST_F(Callbacks, MayDestroyTheirTweener) {
  auto owner = std::make_unique<Tweener>();
  owner->play(to(&x, 1.f, 1s).on_complete([&] { owner.reset(); }));
  owner->play(delay(2s).on_complete(say('!')).on_cancel(say('x')));
  owner->update(5s);
  EXPECT_EQ(log, "");
}

struct Toast {
  struct Params {
    std::string* log;
  };

  void init(StateStack& stack, Params params) {
    log = params.log;
    tweens.play(sequence(to(&alpha, 1.f, frames(2)), call([&stack] { stack.pop(); }),
                         call([this] { *log += alpha == 1 ? "gone" : "early"; })));
    tweens.play(to(&alpha_of_shadow, 1.f, 1s).on_cancel([this] { *log += " cancelled"; }));
  }
  void update(Time step) { tweens.update(step); }

  std::string* log = nullptr;
  float alpha = 0;
  float alpha_of_shadow = 0;
  Tweener tweens;
};

TEST_F(Callbacks, MayPopTheStateThatOwnsTheirTweener) {
  StateStack stack;
  stack.push<Toast>({&log});
  stack.update();
  EXPECT_EQ(stack.size(), 1);
  stack.update();
  EXPECT_TRUE(stack.empty());
  EXPECT_EQ(log, "gone");
}

}  // namespace
}  // namespace anima::testing
