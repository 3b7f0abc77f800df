#pragma once

// The random figures of the benchmarks of posing: as plain structs for the rivals, and as TOML for
// Anima. Every part has a rotation, a y and a scale track of eight keys in each clip.

#include <anima/anima.hpp>

#include <array>
#include <cmath>
#include <random>
#include <span>
#include <string>
#include <vector>

namespace anima::bench {

inline constexpr std::size_t key_count = 8;
inline constexpr float clip_seconds = 2;

struct Keys {
  std::array<float, key_count> times;
  std::array<float, key_count> values;
  /// The approach to each key, in `bezier_handles`; unused where every ease is `in_out_quad`.
  std::array<std::size_t, key_count> eases;
};

struct Part {
  int parent;
  Vec2 place;
  float angle;
  Keys rotation;
  Keys y;
  Keys scale;
};

using Rig = std::vector<Part>;

/// Sixteen curves such as an animator draws.
[[nodiscard]] std::span<const std::array<float, 4>> bezier_handles();

[[nodiscard]] Rig random_rig(std::size_t part_count, std::mt19937& random);

/// A `[[figure]]` with `keys` after its name. Its parts are `p0`, `p1` and so on.
[[nodiscard]] std::string figure_toml(const Rig& rig, const std::string& name,
                                      const std::string& keys);
/// A looping `[[clip]]` of the rig's keys, for its parts from `first_part` on.
[[nodiscard]] std::string clip_toml(const Rig& rig, const std::string& name, bool beziers,
                                    std::size_t first_part = 0);

[[nodiscard]] Library must_load(const std::string& toml);

/// Sends each player to a random time in its clip.
void scatter(std::span<Player> players, std::mt19937& random);

/// What a hand-written loop does with a part's three values.
inline void compose_by_hand(const Part& part, float rotation, float y, float scale,
                            const PartPose* figure, PartPose& out) {
  // The compiler makes one `sincosf` of these.
  const float radians = (part.angle + rotation) * (pi / 180);
  const float sine = std::sin(radians);
  const float cosine = std::cos(radians);
  const Affine local{cosine * scale, sine * scale, -sine * scale,
                     cosine * scale, part.place.x, part.place.y + y};
  out = {part.parent < 0 ? local : figure[part.parent].matrix * local, 1};
}

[[nodiscard]] bool agree(const PartPose& ours, const PartPose& theirs, float tolerance);

void race_crowd();
void race_fading_crowd();
void race_lone_figures();
void race_animators();

}  // namespace anima::bench
