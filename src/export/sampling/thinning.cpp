#include "export/sampling/thinning.hpp"

#include <algorithm>
#include <cmath>

namespace anima::exports {
namespace {

/// The furthest sample that one line from `from` can reach. Each sample passed narrows the range
/// of slopes that the line may take.
std::size_t reach(std::span<const std::vector<double>> rows, std::size_t from, double tolerance,
                  std::span<const double> places) {
  struct Slopes {
    double low = -HUGE_VAL;
    double high = HUGE_VAL;
  };
  std::vector<Slopes> allowed(rows.size());
  const std::size_t count = rows.front().size();
  for (std::size_t to = from + 1; to < count; ++to) {
    const double run = places.empty() ? static_cast<double>(to - from) : places[to] - places[from];
    for (std::size_t row = 0; row < rows.size(); ++row) {
      const double rise = rows[row][to] - rows[row][from];
      Slopes& slopes = allowed[row];
      if (rise / run < slopes.low || rise / run > slopes.high) return to - 1;
      slopes.low = std::max(slopes.low, (rise - tolerance) / run);
      slopes.high = std::min(slopes.high, (rise + tolerance) / run);
    }
  }
  return count - 1;
}

}  // namespace

std::vector<std::size_t> thin(std::span<const std::vector<double>> rows, double tolerance,
                              std::span<const double> places) {
  std::vector<std::size_t> kept{0};
  while (kept.back() + 1 < rows.front().size()) {
    kept.push_back(reach(rows, kept.back(), tolerance, places));
  }
  return kept;
}

}  // namespace anima::exports
