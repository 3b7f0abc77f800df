#include "export/sampling/timeline.hpp"

#include <algorithm>
#include <cmath>

#include "core/text.hpp"
#include "export/output/markup.hpp"
#include "export/sampling/limits.hpp"

namespace anima::exports {

Result<std::vector<Frame>> timeline(const Scene& scene, double fps, Clock clock) {
  const Time length = scene.length();
  const bool loops = scene.loops();
  const double units = clock.units_per_second;
  fps = std::min(fps, units / clock.shortest);
  const double wanted = std::max(std::round(length.seconds() * fps), loops ? 1.0 : 2.0);
  if (wanted > max_frames) {
    return Error("clip " + detail::in_quotes(scene.name()) + " would take " +
                 grouped(std::llround(wanted)) + " frames at " + decimal(fps, 3) +
                 " a second, and the limit is " + grouped(max_frames) + "; lower --fps");
  }

  const auto to_units = [&](Time time) { return std::llround(time.seconds() * units); };
  const long long total = std::max<long long>(to_units(length), clock.shortest);
  const auto count = static_cast<int>(std::min(std::llround(wanted), total / clock.shortest));
  const bool even = loops || length < frames(count - 0.5, fps);

  std::vector<Frame> made;
  long long start = 0;
  for (int i = 0; start < total; ++i) {
    const auto time_of = [&](int k) {
      return even ? length * (static_cast<double>(k) / count) : frames(k, fps);
    };
    long long end = std::max(to_units(time_of(i + 1)), start + clock.shortest);
    if (i + 1 == count || total - end < clock.shortest) end = total;
    made.push_back({time_of(i), static_cast<int>(end - start)});
    start = end;
  }
  if (!loops) made.back().time = length;
  return made;
}

std::vector<Time> even_times(Time length, int steps) {
  std::vector<Time> times;
  times.reserve(static_cast<std::size_t>(steps) + 1);
  for (int i = 0; i < steps; ++i) times.push_back(length * (static_cast<double>(i) / steps));
  times.push_back(length);
  return times;
}

}  // namespace anima::exports
