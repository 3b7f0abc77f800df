#pragma once

// Dashes and trim: finds the runs of a path that a stroke draws. It takes no memory. The stroker
// and `Path::set_cut` both follow it.

#include <anima/shape/path.hpp>

#include "shape/path/arc_length.hpp"

namespace anima::detail {

/// With more dashes than this a stroke is solid.
inline constexpr float max_dashes = 10'000;

/// About how many dashes the stroke lays on the whole path: 0 if it has none. Compare it with
/// `max_dashes`.
[[nodiscard]] float dash_count(const PathData& path, const Stroke& stroke);

/// Is given each run in turn, as one or more pieces and then an end.
class RunSink {
 public:
  virtual void add(const CurvePiece& piece) = 0;
  /// A run is closed if it is all of a closed contour.
  virtual void end_run(bool closed) = 0;

 protected:
  ~RunSink() = default;
};

void cut(const PathData& path, const Stroke& stroke, RunSink& sink);

}  // namespace anima::detail
