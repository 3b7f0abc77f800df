#pragma once

// The working memory that `Poses` and a `DrawList` keep between frames. None of it is public.

#include <anima/figure/figure.hpp>
#include <anima/figure/part_pose.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

namespace anima::detail {

struct LookScratch;

/// Room to pose one figure in. It only ever grows.
struct PoseScratch {
  std::vector<float> channels;
  std::vector<PartPose> joints;
  std::vector<Vec2> shifts;
  /// A draw list's room to paint looks in, once it has met one.
  std::shared_ptr<LookScratch> looks;
};

/// What the players in the SIMD lanes of one batch must have in common.
struct BatchKey {
  /// Null for a player that is posed alone.
  const FigureData* figure = nullptr;
  const ClipData* clip = nullptr;
  /// The clip that they are fading from, if `fading`. Either clip may be null, for the rest pose.
  const ClipData* outgoing = nullptr;
  bool fading = false;
  bool reduced = false;

  friend bool operator==(const BatchKey&, const BatchKey&) = default;
};

/// The players that have one key, chained through `BatchMember::next`.
struct BatchGroup {
  BatchKey key;
  std::uint32_t first = 0;
  std::uint32_t last = 0;
  std::uint32_t count = 0;
};

/// One of many players being posed.
struct BatchMember {
  Time time;
  Time outgoing_time;
  std::size_t first_part = 0;
  /// The weight of its incoming clip.
  float weight = 1;
  /// The next member of its group.
  std::uint32_t next = 0;
};

}  // namespace anima::detail
