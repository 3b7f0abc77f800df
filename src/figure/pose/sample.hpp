#pragma once

// The first stage of a pose: one clip at one time becomes channels. The SIMD twins are
// kernels/sample_hwy.cpp for a figure, and kernels/batch_sampler-inl.hpp for a crowd.

#include "figure/model/figure_data.hpp"
#include "figure/pose/local_pose.hpp"

namespace anima::detail {

/// A clip at a time.
struct ClipSample {
  /// It may match nothing, for the rest pose.
  Matcher tracks;
  /// Not wrapped.
  Time time;
  bool reduced = false;
  /// A loop's spin goes on through the laps, as a fade needs it to, and does not jump back.
  bool unwinds = false;
};

/// Sets each channel of `out` on which the clip has a track, and leaves the others as they are.
void sample(const FigureData& figure, const ClipSample& clip, const LocalPose& out);

}  // namespace anima::detail
