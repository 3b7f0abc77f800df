#include <anima/stage/state_stack.hpp>

#include <gtest/gtest.h>

#include <functional>
#include <string>

namespace anima {
namespace {

using Action = std::function<void(StateStack&)>;

/// Writes what happens to it: "+a" made, "a" updated, "[a]" drawn, "-a" destroyed.
struct Probe {
  struct Params {
    std::string* log = nullptr;
    std::string name{};
    bool transparent_update = false;
    bool transparent_draw = false;
    Action on_init{};
    Action on_update{};
  };
  using Result = int;

  Probe() = default;
  Probe(const Probe&) = delete;
  Probe& operator=(const Probe&) = delete;
  ~Probe() { *is.log += "-" + is.name; }

  void init(StateStack& stack, Params params) {
    is = std::move(params);
    transparent_update = is.transparent_update;
    transparent_draw = is.transparent_draw;
    *is.log += "+" + is.name;
    if (is.on_init) is.on_init(stack);
  }
  void update(StateStack& stack) {
    if (const Action once = std::exchange(is.on_update, nullptr)) once(stack);
    *is.log += is.name;
  }
  void draw() const { *is.log += "[" + is.name + "]"; }

  Params is;
  bool transparent_update = false;
  bool transparent_draw = false;
};

class Stack : public ::testing::Test {
 protected:
  std::string frame() {
    log.clear();
    stack.update();
    stack.draw();
    return log;
  }

  std::string log;
  StateStack stack;
};

TEST_F(Stack, APauseMenuStopsTheGameAndShowsItAndAToastStopsNothing) {
  stack.push<Probe>({&log, "t"});
  stack.push<Probe>({&log, "g"});
  EXPECT_EQ(frame(), "g[g]");
  stack.push<Probe>({&log, "p", false, true});
  EXPECT_EQ(frame(), "p[g][p]");
  stack.push<Probe>({&log, "x", true, true});
  EXPECT_EQ(frame(), "px[g][p][x]");
}

TEST_F(Stack, AStateThatPopsItselfLivesUntilItsCodeHasReturned) {
  stack.push<Probe>({&log, "a"});
  stack.push<Probe>({.log = &log, .name = "b", .on_update = [](StateStack& s) { s.pop(7); }},
                    [&](int result) { log += std::to_string(result); });
  EXPECT_EQ(frame(), "7b-b[a]");
  EXPECT_EQ(frame(), "a[a]");
}

TEST_F(Stack, AStatePushedInAnUpdateIsInitialisedAtOnceAndUpdatedInTheNext) {
  const Action push = [&](StateStack& s) { s.push<Probe>({&log, "c"}); };
  stack.push<Probe>({.log = &log, .name = "a", .on_update = push});
  stack.push<Probe>({&log, "b", true, true});
  EXPECT_EQ(frame(), "+cab[c]");
  EXPECT_EQ(frame(), "c[c]");
}

TEST_F(Stack, AStateThatTakesAnothersPlaceInAPassIsNotRunInIt) {
  const Action replace = [&](StateStack& s) {
    s.pop();
    s.push<Probe>({&log, "c", true, true});
  };
  stack.push<Probe>({.log = &log, .name = "a", .on_update = replace});
  stack.push<Probe>({&log, "b", true, true});
  EXPECT_EQ(frame(), "+ca-b[a][c]");
}

TEST_F(Stack, ResetCallsNoOnPopAndDestroysFromTheTop) {
  const Action reset = [&](StateStack& s) { s.reset<Probe>({&log, "c"}); };
  stack.push<Probe>({.log = &log, .name = "a", .on_update = reset}, [&] { log += "!"; });
  stack.push<Probe>({&log, "b", true, true}, [&] { log += "!"; });
  EXPECT_EQ(frame(), "+ca-b-a[c]");
  EXPECT_EQ(stack.size(), 1U);
}

TEST_F(Stack, InitAndOnPopMayChangeTheStack) {
  stack.push<Probe>({.log = &log, .name = "a", .on_init = [](StateStack& s) { s.pop(); }},
                    [&](int result) { stack.push<Probe>({&log, std::to_string(result)}); });
  EXPECT_EQ(log, "+a+0-a");
  EXPECT_EQ(frame(), "0[0]");
}

TEST_F(Stack, PopRefusesAnEmptyStackAndAResultOfAnotherType) {
  EXPECT_FALSE(stack.pop());
  EXPECT_EQ(frame(), "");
  stack.push<Probe>({&log, "a"});
  EXPECT_FALSE(stack.pop("seven"));
  EXPECT_TRUE(stack.pop(7));
  EXPECT_TRUE(stack.empty());
}

TEST_F(Stack, UpdateFromInsideAnUpdateDoesNothing) {
  stack.push<Probe>({.log = &log, .name = "a", .on_update = [](StateStack& s) { s.update(); }});
  EXPECT_EQ(frame(), "a[a]");
}

struct Bare {};

struct Clock {
  using Params = Time*;
  Time* total;
  static constexpr bool transparent_update = true;
  void update(Time step) const { *total += step; }
};

TEST_F(Stack, EveryFunctionIsOptionalAndTwoStatesOfAKindShareNothing) {
  Time first;
  Time second;
  stack.push<Bare>();
  stack.push<Clock>(&first);
  stack.update(frames(2));
  stack.push<Clock>(&second);
  frame();
  EXPECT_EQ(first, frames(3));
  EXPECT_EQ(second, frames(1));
}

}  // namespace
}  // namespace anima
