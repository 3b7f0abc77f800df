#pragma once

// Finds what the tracks of a clip move in a figure, so that linking can report one that moves
// nothing. It takes time in step with the matches, for artwork with thousands of parts and tracks.

#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "asset/diagnostics/cost.hpp"
#include "figure/model/figure_def.hpp"

namespace anima::detail {

class TrackTargets {
 public:
  /// The work is added to `cost`.
  TrackTargets(const FigureDef& figure, Cost& cost);

  struct Found {
    /// A part that the track names, or -1.
    int part = -1;
    /// Whether one of those has its channel, or for a paint whether the figure has.
    bool moves = false;
  };
  [[nodiscard]] Found find(const TrackDef& track);
  /// Counts the parts that read this track: those that it names, and their descendants that lag.
  void count(const TrackDef& track);

  /// For a track that moves nothing though it names `part`: why that may be.
  [[nodiscard]] std::string explain(const TrackDef& track, int part) const;

 private:
  using Name = std::pair<std::string_view, int>;

  [[nodiscard]] std::span<const Name> named(std::string_view name) const;

  const FigureDef& figure_;
  Cost& cost_;
  /// Sorted. A part is there by its own name, by that of its copies, and the root by none.
  std::vector<Name> names_;
  /// For each of those and one more: how many parts read a track on the names before it.
  std::vector<std::size_t> readers_before_;
};

}  // namespace anima::detail
