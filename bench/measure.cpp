#include "measure.hpp"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <limits>

namespace anima::bench {
namespace {

double thread_seconds() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) + static_cast<double>(now.tv_nsec) * 1e-9;
}

}  // namespace

std::vector<double> race(std::span<const Contender> contenders, int repeats) {
  std::vector<double> least(contenders.size(), std::numeric_limits<double>::infinity());
  for (int repeat = 0; repeat < repeats; ++repeat) {
    for (std::size_t i = 0; i < contenders.size(); ++i) {
      if (contenders[i].prepare) contenders[i].prepare();
      const double start = thread_seconds();
      contenders[i].run();
      least[i] = std::min(least[i], thread_seconds() - start);
    }
  }
  return least;
}

double print_table(std::span<const Contender> contenders, std::span<const double> seconds,
                   double units, std::string_view unit) {
  std::printf("  %-28s %10s %16s %8s\n", "", "ms", ("ns a " + std::string(unit)).c_str(), "ratio");
  for (std::size_t i = 0; i < contenders.size(); ++i) {
    std::printf("  %-28s %10.3f %16.2f %8.2f\n", contenders[i].name.c_str(), seconds[i] * 1e3,
                seconds[i] * 1e9 / units, seconds[i] / seconds[0]);
  }
  return seconds.size() < 2 ? 1
                            : *std::min_element(seconds.begin() + 1, seconds.end()) / seconds[0];
}

void print_ratio(std::string_view name, double ratio) {
  std::printf("%s %.2f\n", std::string(name).c_str(), ratio);
}

void require(bool holds, std::string_view what) {
  if (holds) return;
  std::fprintf(stderr, "the benchmark is void; this does not hold: %s\n",
               std::string(what).c_str());
  std::exit(1);
}

}  // namespace anima::bench
