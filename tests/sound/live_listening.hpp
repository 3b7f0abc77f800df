#pragma once

// What the tests of a live mixer share.

#include "listening.hpp"

namespace anima::testing {

inline constexpr int rate = 48000;

// The same sine for each of the two synthesisers.
inline constexpr const char* held_sine =
    "hold = true\nrelease = 0.05\npartial = [{ gain = 0.4 }]\n";
inline constexpr const char* long_sine = "duration = 10\npartial = [{ gain = 0.4 }]\n";

inline double level_at(const Samples& samples, double time, double hz) {
  return amplitude_at(slice(samples, rate, time - 0.01, time + 0.01), rate, hz);
}

}  // namespace anima::testing
