#pragma once

// The second stage of a pose: sampled clips are mixed by weight, and laid over what is below them.
// A mix is kept as its difference from a base, so a channel that no clip moves stays exact.

#include <cstdint>
#include <span>

#include "figure/pose/sample.hpp"

namespace anima::detail {

/// A weighted mix of clips, each of which gives `base` where it has no track. It works only on the
/// channels that one of them moves.
class Mix {
 public:
  /// It works in the two poses of memory that begin at `room`.
  Mix(const FigureData& figure, const LocalPose& base, const LocalPose& room)
      : figure_(figure), base_(base), change_(room) {}

  /// The weights that are added should come to 1; what is missing goes to the base.
  void add(const ClipSample& clip, float weight);

  /// One channel of the mix less the base, to add to.
  [[nodiscard]] float* change(Channel channel);

  /// Takes it back to the base for each node whose part has a zero in `mask`.
  void restrict_to(std::span<const std::uint8_t> mask);

  /// Replaces the base by the mix.
  void replace_base() const { apply(base_, false); }
  /// Combines a mix whose base is the rest pose with another pose, as one more track would.
  void combine_with(const LocalPose& below) const { apply(below, true); }

 private:
  void apply(const LocalPose& below, bool as_track) const;

  const FigureData& figure_;
  LocalPose base_;
  LocalPose change_;
  /// A bit for each channel whose row of `change_` is in use.
  unsigned changed_ = 0;
};

/// What a `Mix` of two clips whose weights come to 1 gives, in half the passes: `pose` becomes the
/// first clip, taken `share` of the way to the second. It works in the pose that follows in memory.
void blend_two(const FigureData& figure, const ClipSample& first, const ClipSample& second,
               float share, const LocalPose& pose);

/// The whole turns, in degrees, to add to `to` so that it is within half a turn of `from`. At
/// exactly half a turn the angles stay as they were written.
[[nodiscard]] float turns_toward(float from, float to);

}  // namespace anima::detail
