#pragma once

// Particles, as closed forms of a take's time and a seed.

#include <anima/figure/detail/performance.hpp>

#include <cstdint>

#include "figure/model/figure_data.hpp"

namespace anima::detail {

/// How many of one take's bursts can be in the air together; older ones make way.
inline constexpr int max_live_bursts = 16;

/// One burst in the air.
struct Throw {
  /// Where the root was when its cue was crossed.
  Vec2 origin;
  /// In seconds.
  float age = 0;
  std::uint32_t seed = 0;
  /// Below `max_live_bursts`, and the same from frame to frame.
  int slot = 0;
};

/// Those that a take has in the air, oldest first. It threw none at or after `until`.
class Throws {
 public:
  Throws(const FigureData& figure, const Take& take, Time until);

  [[nodiscard]] int count() const { return static_cast<int>(end_ - first_); }
  [[nodiscard]] Throw at(int index, std::uint32_t seed, bool reduced) const;

 private:
  const FigureData* figure_;
  const Take* take_;
  std::int64_t first_ = 0;
  std::int64_t end_ = 0;
};

struct Particle {
  /// From the burst's outline to the figure's units.
  Affine matrix;
  /// Zero once it is gone.
  float opacity = 0;
};

[[nodiscard]] Particle particle_of(const BurstDef& burst, const Throw& thrown, int index,
                                   bool reduced);

}  // namespace anima::detail
