#include "export/vector/channel.hpp"

#include <algorithm>
#include <cmath>

#include "export/sampling/thinning.hpp"

namespace anima::exports {
namespace {

bool stays_within(std::span<const Row> rows, double tolerance) {
  return std::ranges::all_of(rows, [&](const Row& row) {
    const auto [low, high] = std::ranges::minmax(row);
    return high - low <= tolerance;
  });
}

}  // namespace

bool Channel::needs_exact_times() const {
  return std::ranges::any_of(
      keys, [](Key key) { return key.held || key.place != std::floor(key.place); });
}

Channel Channel::rows(std::size_t first, std::size_t count) const {
  const std::span<const Row> chosen = std::span(values).subspan(first, count);
  Channel part{keys, {chosen.begin(), chosen.end()}, decimals};
  if (stays_within(chosen, 0)) {
    part.keys.resize(1);
    for (Row& row : part.values) row.resize(1);
  }
  return part;
}

int decimals_for(double tolerance) {
  return static_cast<int>(std::clamp(std::ceil(-std::log10(tolerance / 3)), 1.0, 9.0));
}

Channel fit_channel(std::span<const Row> rows, double tolerance, const SampleTimes& times,
                    std::size_t first) {
  std::vector<std::size_t> samples{0};
  if (!stays_within(rows, tolerance)) {
    for (const std::size_t kept : thin(rows, tolerance, std::span(times.places).subspan(first))) {
      if (first + kept > 0) samples.push_back(first + kept);
    }
    if (samples.back() + 1 < times.places.size()) samples.push_back(times.places.size() - 1);
  }
  Channel made{{}, std::vector<Row>(rows.size()), decimals_for(tolerance)};
  for (std::size_t key = 0; key < samples.size(); ++key) {
    const std::size_t sample = samples[key];
    const bool adjoins = key + 1 < samples.size() && samples[key + 1] == sample + 1;
    made.keys.push_back({times.places[sample], adjoins && times.jumps[sample]});
    for (std::size_t row = 0; row < rows.size(); ++row) {
      const std::size_t within = std::min(std::max(sample, first) - first, rows[row].size() - 1);
      made.values[row].push_back(rows[row][within]);
    }
  }
  return made;
}

}  // namespace anima::exports
