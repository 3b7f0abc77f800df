#include "export/tracks/paint_order.hpp"

#include <algorithm>
#include <functional>
#include <queue>

namespace anima::exports {

bool PaintOrder::allows(std::size_t track) {
  if (!behind_ || std::ranges::count(in_front_[*behind_], track) > 0) return true;
  if (further_behind_.contains({track, *behind_})) return false;
  std::vector<bool> seen(in_front_.size());
  for (std::vector<std::size_t> waiting{track}; !waiting.empty();) {
    const std::size_t next = waiting.back();
    waiting.pop_back();
    if (next == *behind_) {
      further_behind_.emplace(track, next);
      return false;
    }
    if (seen[next]) continue;
    seen[next] = true;
    waiting.insert(waiting.end(), in_front_[next].begin(), in_front_[next].end());
  }
  return true;
}

void PaintOrder::add(std::size_t track) {
  if (track >= in_front_.size()) in_front_.resize(track + 1);
  if (behind_ && std::ranges::count(in_front_[*behind_], track) == 0) {
    in_front_[*behind_].push_back(track);
  }
  behind_ = track;
}

// A topological sort.
std::vector<std::size_t> PaintOrder::back_to_front() const {
  std::vector<int> waiting(in_front_.size());
  for (const auto& tracks : in_front_) {
    for (const std::size_t track : tracks) ++waiting[track];
  }
  std::priority_queue<std::size_t, std::vector<std::size_t>, std::greater<>> ready;
  for (std::size_t track = 0; track < waiting.size(); ++track) {
    if (waiting[track] == 0) ready.push(track);
  }
  std::vector<std::size_t> sorted;
  for (std::size_t first_waiting = 0; sorted.size() < waiting.size();) {
    if (ready.empty()) {
      while (waiting[first_waiting] <= 0) ++first_waiting;
      waiting[first_waiting] = 0;
      ready.push(first_waiting);
    }
    sorted.push_back(ready.top());
    ready.pop();
    for (const std::size_t next : in_front_[sorted.back()]) {
      if (--waiting[next] == 0) ready.push(next);
    }
  }
  return sorted;
}

}  // namespace anima::exports
