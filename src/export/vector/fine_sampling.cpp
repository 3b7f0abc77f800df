#include "export/vector/fine_sampling.hpp"

#include <algorithm>
#include <cmath>

#include "export/sampling/limits.hpp"
#include "export/tracks/jumps.hpp"

namespace anima::exports {
namespace {

/// Samples a second.
constexpr double fine_rate = 120;

std::vector<Time> subdivided(std::span<const Time> times, int each) {
  std::vector<Time> fine;
  for (std::size_t i = 0; i + 1 < times.size(); ++i) {
    for (const Time part : even_times(times[i + 1] - times[i], each)) {
      fine.push_back(times[i] + part);
    }
    fine.pop_back();
  }
  fine.push_back(times.back());
  return fine;
}

/// Adds the two ends of each jump to the evenly spaced `times`.
SampleTimes add_jumps(std::vector<Time>& times, std::span<const Jump> jumps) {
  const std::vector<Time> even = std::exchange(times, {times.front()});
  SampleTimes made;
  const auto add = [&](std::size_t step, double share) {
    const double place = static_cast<double>(step) + share;
    if (place == made.places.back()) return;
    made.places.push_back(place);
    made.jumps.push_back(false);
    times.push_back(time_between(even, step, share));
  };
  for (std::size_t step = 0; step + 1 < even.size(); ++step) {
    for (; !jumps.empty() && jumps.front().sample == step; jumps = jumps.subspan(1)) {
      add(step, jumps.front().before);
      made.jumps.back() = true;
      add(step, jumps.front().after);
    }
    add(step, 1);
  }
  return made;
}

Result<Sampling> sample_with_jumps(const Scene& scene, const Placement& placement,
                                   const std::vector<Time>& even) {
  Result<std::vector<ItemTrack>> tracks = item_tracks(scene, even, placement);
  if (!tracks) return tracks.error();
  std::vector<Jump> jumps = find_jumps(scene, placement, even, *tracks);
  if (!jumps.empty()) {
    tracks->clear();
    std::vector<Time> times = even;
    SampleTimes made = add_jumps(times, jumps);
    tracks = item_tracks(scene, times, placement);
    if (tracks) return Sampling{std::move(*tracks), std::move(made)};
    // With no room for more samples, a jump waits for the end of its step.
    for (Jump& jump : jumps) jump = {jump.sample};
    jumps.erase(std::ranges::unique(jumps, {}, &Jump::sample).begin(), jumps.end());
    tracks = item_tracks(scene, even, placement);
  }
  std::vector<Time> times = even;
  return Sampling{std::move(*tracks), add_jumps(times, jumps)};
}

}  // namespace

Result<Sampling> sample_finely(const Shot& shot, std::span<const Time> times, TrimSupport trims) {
  const Placement placement = shot.placement();
  const auto count = static_cast<double>(times.size());
  const double wanted = std::ceil(std::min(fine_rate / shot.camera.fps, max_frames / count));
  // A figure with very many shapes is sampled less often.
  for (int each = static_cast<int>(wanted);; each /= 2) {
    Result<Sampling> sampling = sample_with_jumps(shot.scene, placement, subdivided(times, each));
    if (sampling) {
      sampling->times.places_per_step = each;
      resolve_trims(sampling->tracks, sampling->times.places.size(), trims);
    }
    if (sampling || each == 1) return sampling;
  }
}

}  // namespace anima::exports
