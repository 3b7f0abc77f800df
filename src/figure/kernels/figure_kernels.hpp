#pragma once

// SIMD across the tracks and the parts of one figure. Each of these returns false, with nothing
// done, where it has no tables or the processor no vectors; its plain twin in pose/ then runs.

#include <anima/figure/part_pose.hpp>

#include "figure/model/figure_data.hpp"
#include "figure/pose/local_pose.hpp"

namespace anima::detail {

#ifdef ANIMA_HAS_HIGHWAY

/// As `sample`, for all the nodes of a skeleton, at a time that has been wrapped.
bool sample_in_lanes(const ClipData& clip, const Binding& binding, Time time, const LocalPose& out);

/// As `compose`.
bool compose_in_lanes(const FigureData& figure, const LocalPose& pose, PartPose* joints);

#else

inline bool sample_in_lanes(const ClipData& /*clip*/, const Binding& /*binding*/, Time /*time*/,
                            const LocalPose& /*out*/) {
  return false;
}

inline bool compose_in_lanes(const FigureData& /*figure*/, const LocalPose& /*pose*/,
                             PartPose* /*joints*/) {
  return false;
}

#endif

}  // namespace anima::detail
