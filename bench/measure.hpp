#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace anima::bench {

struct Contender {
  std::string name;
  /// The work that is timed.
  std::function<void()> run;
  /// Called before each run, and not timed.
  std::function<void()> prepare = {};
};

/// Runs the contenders in turn, `repeats` times over, and gives each one's least thread CPU time in
/// seconds.
std::vector<double> race(std::span<const Contender> contenders, int repeats);

/// Prints a table of a race that Anima ran first in. One run did `units` of work called `unit`.
/// Returns the fastest rival's time over ours.
double print_table(std::span<const Contender> contenders, std::span<const double> seconds,
                   double units, std::string_view unit);

/// Prints a benchmark's last line, `NAME RATIO`.
void print_ratio(std::string_view name, double ratio);

/// Ends the program with an error unless `holds`: the contenders must compute the same thing.
void require(bool holds, std::string_view what);

}  // namespace anima::bench
