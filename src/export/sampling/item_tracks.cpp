#include "export/sampling/item_tracks.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <functional>
#include <queue>
#include <unordered_map>

#include "core/text.hpp"
#include "export/output/markup.hpp"
#include "export/sampling/limits.hpp"

namespace anima::exports {
namespace {

bool is_drawn(const DrawItem& item) {
  const Affine& m = item.matrix;
  return item.opacity > 0 && std::isfinite(m.a + m.b + m.c + m.d + m.e + m.f) &&
         !item.outline->points().empty();
}

/// Gathers tracks from one list after another. No one list need hold every item, so their order is
/// pieced together from which item was seen directly behind which.
class Gatherer {
 public:
  explicit Gatherer(std::size_t samples) : samples_(samples) {}

  /// False when the tracks would pass the limit.
  bool add(const DrawList& list, std::size_t sample) {
    std::size_t behind = none;
    for (const DrawItem& item : list.items()) {
      if (!is_drawn(item)) continue;
      const std::size_t track = track_for(item, sample);
      if (tracks_.size() * samples_ > static_cast<std::size_t>(max_track_samples)) return false;
      tracks_[track].matrices[sample] = item.matrix;
      tracks_[track].opacities[sample] = item.opacity;
      if (behind != none && std::ranges::count(in_front_[behind], track) == 0) {
        in_front_[behind].push_back(track);
      }
      behind = track;
    }
    return true;
  }

  std::vector<ItemTrack> back_to_front() {
    std::vector<int> waiting(tracks_.size());
    for (const auto& tracks : in_front_) {
      for (const std::size_t track : tracks) ++waiting[track];
    }
    std::priority_queue<std::size_t, std::vector<std::size_t>, std::greater<>> ready;
    for (std::size_t track = 0; track < tracks_.size(); ++track) {
      if (waiting[track] == 0) ready.push(track);
    }
    std::vector<ItemTrack> sorted;
    while (sorted.size() < tracks_.size()) {
      if (ready.empty()) {
        // Items that changed places wait on each other: the one seen first goes behind.
        const auto first = std::ranges::find_if(waiting, [](int count) { return count > 0; });
        *first = 0;
        ready.push(static_cast<std::size_t>(first - waiting.begin()));
      }
      const std::size_t track = ready.top();
      ready.pop();
      sorted.push_back(std::move(tracks_[track]));
      for (const std::size_t next : in_front_[track]) {
        if (--waiting[next] == 0) ready.push(next);
      }
    }
    return sorted;
  }

 private:
  static constexpr std::size_t none = SIZE_MAX;

  /// Overlapping bursts may show one particle number twice; each showing gets a track.
  std::size_t track_for(const DrawItem& item, std::size_t sample) {
    const auto name = static_cast<std::uint64_t>(item.role) << 32U | std::uint32_t(item.index);
    std::vector<std::size_t>& namesakes = by_name_[name];
    for (const std::size_t track : namesakes) {
      if (tracks_[track].opacities[sample] == 0) return track;
    }
    namesakes.push_back(tracks_.size());
    tracks_.push_back({item, std::vector<Affine>(samples_), std::vector<float>(samples_)});
    in_front_.emplace_back();
    return namesakes.back();
  }

  std::size_t samples_;
  std::vector<ItemTrack> tracks_;
  std::vector<std::vector<std::size_t>> in_front_;
  std::unordered_map<std::uint64_t, std::vector<std::size_t>> by_name_;
};

void hold_matrices_while_hidden(ItemTrack& track) {
  const std::size_t count = track.opacities.size();
  for (std::size_t first = 0; first < count; ++first) {
    if (track.opacities[first] > 0) continue;
    std::size_t end = first;
    while (end < count && track.opacities[end] == 0) ++end;
    for (std::size_t i = first; i < end; ++i) {
      const bool earlier = end == count || (first > 0 && i - first < end - i - 1);
      track.matrices[i] = track.matrices[earlier ? first - 1 : end];
    }
    first = end;
  }
}

}  // namespace

Result<std::vector<ItemTrack>> item_tracks(const Scene& scene, std::span<const Time> times,
                                           const Placement& placement) {
  Gatherer gatherer{times.size()};
  DrawList list;
  for (std::size_t sample = 0; sample < times.size(); ++sample) {
    scene.draw(list, times[sample], placement);
    if (!gatherer.add(list, sample)) {
      return Error("figure " + detail::in_quotes(scene.figure.name()) +
                   " has too many shapes for so long a clip: shapes times frames are limited to " +
                   grouped(max_track_samples));
    }
  }
  std::vector<ItemTrack> tracks = gatherer.back_to_front();
  for (ItemTrack& track : tracks) hold_matrices_while_hidden(track);
  return tracks;
}

}  // namespace anima::exports
