#pragma once

// The way back from a handle to what was authored, for the tools: checks, exports and the studio.

#include <anima/figure/figure.hpp>

#include <memory>

#include "figure/model/figure_def.hpp"

namespace anima::detail {

/// What a handle, which must not be empty, was built from.
[[nodiscard]] const std::shared_ptr<const FigureDef>& definition(Figure figure);
[[nodiscard]] const std::shared_ptr<const ClipDef>& definition(Clip clip);

/// `figure.length(clip)`, or for a one-shot whose burst outlasts it, when the last particle is
/// gone.
[[nodiscard]] Time length_with_bursts(Figure figure, Clip clip);

/// The curve of one of the clip's own tracks at `time`, which is not wrapped.
[[nodiscard]] float track_value(Clip clip, const TrackDef& track, Time time, bool reduced = false);

}  // namespace anima::detail
