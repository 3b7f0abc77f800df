#pragma once

// The second stage of a pose: sampled clips are mixed by weight, and laid over what is below them.
// A mix is kept as its difference from a base, so a channel that no clip moves stays exact.

#include "figure/pose/sample.hpp"

namespace anima::detail {

/// A weighted mix of clips, each of which gives `base` where it has no track.
class Mix {
 public:
  /// It works in the two poses of memory that begin at `room`.
  Mix(const FigureData& figure, const LocalPose& base, const LocalPose& room);

  /// The weights that are added should come to 1; what is missing goes to the base.
  void add(const ClipSample& clip, float weight) const;

  /// The mix less the base.
  [[nodiscard]] const LocalPose& change() const { return change_; }

 private:
  const FigureData& figure_;
  LocalPose base_;
  LocalPose change_;
};

/// Adds a change to the pose that it was measured from, which replaces that pose by the mix.
void replace_by(const LocalPose& change, const LocalPose& below);

/// Combines a change from the rest pose with another pose, as one more track would.
void combine(const LocalPose& change, const LocalPose& below);

/// The whole turns, in degrees, to add to `to` so that it is within half a turn of `from`. At
/// exactly half a turn the angles stay as they were written.
[[nodiscard]] float turns_toward(float from, float to);

}  // namespace anima::detail
