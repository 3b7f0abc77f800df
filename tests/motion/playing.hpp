#pragma once

// What the tests of the tweener start from.

#include <anima/motion/tweener.hpp>

#include <gtest/gtest.h>

#include <limits>
#include <string>

namespace anima::testing {

using namespace std::chrono_literals;

inline constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();
inline constexpr float infinity = std::numeric_limits<float>::infinity();

struct Playing : ::testing::Test {
  /// Returns how many updates it took.
  int run(const Playback& playback, Time step = frames(1)) {
    int updates = 0;
    for (; !playback.done() && updates < 100'000; ++updates) tweens.update(step);
    return updates;
  }

  /// A callback that adds `letter` to the log.
  auto say(char letter) {
    return [this, letter] { log += letter; };
  }

  float x = 0;
  float y = 0;
  std::string log;
  Playback handle;
  Tweener tweens;
};

}  // namespace anima::testing
