#pragma once

// The bursts that an animator has in the air. Its clips run at rates that change, and it moves
// through the world, so it notes each throw; a particle is still a closed form of its age.

#include <algorithm>
#include <span>
#include <vector>

#include "core/access.hpp"
#include "core/spans.hpp"
#include "figure/animator/world_path.hpp"
#include "figure/playback/burst.hpp"

namespace anima::detail {

struct LiveBurst {
  [[nodiscard]] int burst_slot() const { return thrown.slot / max_live_bursts; }

  /// Its `age` is not kept up.
  Throw thrown;
  Time age;
  WorldPlace place;
};

class LiveBursts {
 public:
  /// As many as a `Player` can have; older ones make way.
  static constexpr std::size_t most = 4 * max_live_bursts;

  LiveBursts() = default;
  explicit LiveBursts(const FigureData& figure)
      : life_(figure.def->burst ? seconds(figure.def->burst->life.high) : Time{}) {
    const auto has_own = [](Clip clip) { return !Access::data(clip)->own_bursts.empty(); };
    if (figure.def->burst || spans::any_of(figure.clips, has_own)) bursts_.resize(most);
  }

  /// In the order that they were thrown.
  [[nodiscard]] std::span<const LiveBurst> all() const { return {bursts_.data(), count_}; }

  /// Whether it is still in the air, and so was put last.
  bool append(const LiveBurst& burst) {
    if (is_over(burst)) return false;
    // It grows only for a clip that the figure does not list.
    bursts_.resize(most);
    remove([&](const LiveBurst& other) { return other.thrown.slot == burst.thrown.slot; });
    if (count_ == most) remove([&](const LiveBurst& other) { return &other == bursts_.data(); });
    bursts_[count_++] = burst;
    return true;
  }

  /// Puts it before any that are younger, which another layer may have thrown in the same stride.
  void add(const LiveBurst& burst) {
    if (!append(burst)) return;
    for (std::size_t at = count_ - 1; at > 0 && bursts_[at - 1].age < burst.age; --at) {
      std::swap(bursts_[at], bursts_[at - 1]);
    }
  }

  void advance(Time by) {
    for (std::size_t i = 0; i < count_; ++i) bursts_[i].age += by;
    remove([&](const LiveBurst& burst) { return is_over(burst); });
  }

  void clear() { count_ = 0; }

  template <class Goes>
  void remove(const Goes& goes) {
    count_ = std::remove_if(bursts_.data(), bursts_.data() + count_, goes) - bursts_.data();
  }

 private:
  [[nodiscard]] bool is_over(const LiveBurst& burst) const {
    return burst.age >=
           (burst.thrown.own != nullptr ? seconds(burst.thrown.own->life.high) : life_);
  }

  std::vector<LiveBurst> bursts_;
  std::size_t count_ = 0;
  /// Of the figure's own burst.
  Time life_;
};

}  // namespace anima::detail
