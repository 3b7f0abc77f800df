#pragma once

// Particles, as closed forms of a clip's time and a seed. A draw list adds them after the parts.

#include <anima/figure/detail/playback_state.hpp>

#include <cstdint>

#include "figure/model/figure_data.hpp"

namespace anima::detail {

/// How many of the bursts of one playing of a clip can be in the air together; older ones make way.
inline constexpr int max_live_bursts = 16;

/// One burst in the air.
struct Throw {
  /// Null if its cue plays the burst of a figure that has none.
  [[nodiscard]] const BurstDef* burst(const FigureDef& figure) const {
    return built_with_live_sound && own != nullptr ? own : figure.burst.get();
  }
  /// The index of its first particle. A cue's own burst counts far above the figure's.
  [[nodiscard]] int first_index(const BurstDef& burst) const {
    return built_with_live_sound && own != nullptr ? own_index + slot * 4096 : slot * burst.count;
  }

  /// Where the root was when its cue was crossed.
  Vec2 origin;
  /// In seconds.
  float age = 0;
  std::uint32_t seed = 0;
  /// The same from frame to frame, and no other burst of the figure's has it meanwhile.
  int slot = 0;
  /// Its cue's own burst, or null.
  const BurstDef* own = nullptr;
  int own_index = 0;
};

/// Those that a playing of a clip has in the air, oldest first. It threw none at or after `until`.
class Throws {
 public:
  Throws(const FigureData& figure, const ClipState& state, Time until);

  [[nodiscard]] int count() const { return static_cast<int>(end_ - first_); }
  [[nodiscard]] Throw at(int index, std::uint32_t seed, bool reduced) const;

 private:
  const FigureData* figure_;
  const ClipState* state_;
  std::int64_t first_ = 0;
  std::int64_t end_ = 0;
};

/// The burst that a clip's `cue`-th cue with one throws, at age zero. `number` counts the bursts
/// since the clip began.
[[nodiscard]] Throw throw_of(const FigureData& figure, const ClipState& state, std::size_t cue,
                             std::int64_t number, std::uint32_t seed, bool reduced);

struct Particle {
  /// From the burst's outline to the figure's units.
  Affine matrix;
  /// Zero once it is gone.
  float opacity = 0;
};

[[nodiscard]] Particle particle_of(const BurstDef& burst, const Throw& thrown, int index,
                                   bool reduced);

}  // namespace anima::detail
